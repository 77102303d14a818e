/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A digest of all in a draft that can change an answer, by which a sweep knows its own results. */
#include "base/checksum.h"
#include "sim/scenario/draft_private.h"

static int by_key(const void *one, const void *other)
{
    return strcmp((*(const YsSetting *const *)one)->key, (*(const YsSetting *const *)other)->key);
}

/* Sorted, since the files may be named in any order. */
static void add_settings(GChecksum *sum, const YsSettings *settings)
{
    g_autoptr(GPtrArray) all = ys_settings_list(settings, "");
    g_ptr_array_sort(all, by_key);
    ys_checksum_add_whole(sum, all->len);
    for (guint i = 0; i < all->len; i++) {
        const YsSetting *setting = all->pdata[i];
        const YsSetting *site = ys_settings_get_site(settings, setting->key);
        ys_checksum_add_text(sum, setting->key);
        ys_checksum_add_text(sum, setting->value);
        ys_checksum_add_text(sum, site ? site->value : NULL);
    }
}

static void add_roster(GChecksum *sum, const GArray *members)
{
    ys_checksum_add_whole(sum, members->len);
    for (guint i = 0; i < members->len; i++)
        ys_checksum_add_text(sum, g_array_index(members, YsMember, i).name);
}

static void add_row(GChecksum *sum, const YsRow *row)
{
    const YsJob *job = &row->job;
    const YsSubmission *asked = &job->submission;
    const char *texts[] = {row->user, row->groups, asked->queue, asked->name, asked->label};
    const int64_t numbers[] = {
        job->submit,         job->startup,        job->duration,   job->patience,
        job->task.memory,    job->task.vcores,    job->tasks,      job->kind,
        asked->am.memory,    asked->am.vcores,    asked->priority, asked->lifetime,
        asked->has_priority, asked->has_lifetime,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        ys_checksum_add_text(sum, texts[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        ys_checksum_add_whole(sum, numbers[i]);
}

/* What decides how a history's rows are moved, merged and resized. */
static void add_recording(GChecksum *sum, const YsRecording *recording)
{
    ys_checksum_add_whole(sum, recording->date);
    for (guint row = 0; row < recording->evidence->len; row++) {
        const YsEvidence *evidence = ys_recording_evidence(recording, row);
        ys_checksum_add_whole(sum, (int64_t)evidence->id);
        ys_checksum_add_whole(sum, evidence->known_until);
        ys_checksum_add_whole(sum, evidence->mean_mb);
    }
}

void ys_checksum_add_draft(GChecksum *sum, const YsDraft *draft)
{
    add_settings(sum, draft->settings);
    add_roster(sum, draft->rosters[YS_SECTION_NODES].members);
    add_roster(sum, draft->rosters[YS_SECTION_STREAM].members);
    ys_checksum_add_whole(sum, draft->traces->len);
    for (guint i = 0; i < draft->traces->len; i++) {
        const YsTrace *trace = draft->traces->pdata[i];
        /* The name is that of a stream in the results. */
        ys_checksum_add_text(sum, ys_trace_name(trace));
        ys_checksum_add_whole(sum, (int64_t)ys_trace_length(trace));
        for (size_t index = 0; index < ys_trace_length(trace); index++) {
            YsRow row = ys_trace_row(trace, index);
            add_row(sum, &row);
        }
        if (draft->recordings->pdata[i])
            add_recording(sum, draft->recordings->pdata[i]);
    }
}
