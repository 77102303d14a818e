/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Collects the jobs of a history, and counts the rows that are skipped by their reasons. */
#include "sim/input/history/history.h"

#include "base/text/units.h"

typedef struct {
    const char *reason;
    int first_line;
    int64_t count;
} Skip;

struct YsHistory {
    const char *name;
    YsDraft *draft;
    YsFindings *findings;
    YsRecording *past;
    GArray *skips; /* of Skip */
    YsTime epoch;  /* YS_NEVER if unknown */
    double owed;   /* see ys_tasks_to_hold */
    bool contributes;
};

YsHistory *ys_history_new(const YsInputFile *source)
{
    YsHistory *history = g_new(YsHistory, 1);
    YsRecording *past = ys_recording_new(source->name);
    *history = (YsHistory){ys_trace_path(past->trace),
                           source->draft,
                           source->findings,
                           past,
                           g_array_new(FALSE, FALSE, sizeof(Skip)),
                           .epoch = YS_NEVER};
    return history;
}

void ys_history_free(YsHistory *history)
{
    if (!history)
        return;
    ys_recording_unref(history->past);
    g_array_unref(history->skips);
    g_free(history);
}

void ys_history_set_epoch(YsHistory *history, YsTime epoch)
{
    history->epoch = epoch;
}

static bool fits(YsField field, int64_t value)
{
    return value >= 0 && (double)value <= ys_field_info(field)->most;
}

static const char *find_fault(const YsJob *job, int64_t mean_mb)
{
    YsResource am = job->submission.am;
    if (!fits(YS_FIELD_SUBMIT, job->submit))
        return "the submit time is out of range";
    if (job->duration < 0)
        return "the run time is negative";
    if (!fits(YS_FIELD_DURATION, job->duration) || !fits(YS_FIELD_STARTUP, job->startup))
        return "the run time is out of range";
    if (!fits(YS_FIELD_TASKS, job->tasks))
        return "the number of tasks is out of range";
    if (!fits(YS_FIELD_AM_MB, am.memory) || !fits(YS_FIELD_AM_VCORES, am.vcores) ||
        !fits(YS_FIELD_TASK_MB, job->task.memory) ||
        !fits(YS_FIELD_TASK_VCORES, job->task.vcores) || !fits(YS_FIELD_TASK_MB, mean_mb))
        return "the memory or the vcores are out of range";
    return NULL;
}

static void add(YsHistory *history, const YsRow *row, const YsRecordedFacts *facts, int line)
{
    int64_t mean_mb = facts ? facts->mean_mb : 0;
    const char *fault = find_fault(&row->job, mean_mb);
    if (fault) {
        ys_history_skip(history, fault, line);
        return;
    }
    const char *id = facts ? facts->recorded.id : NULL;
    YsEvidence evidence = {row->job.submit, (int32_t)mean_mb, id ? ys_key_from_name(id) : 0,
                           facts ? facts->known_until : 0};
    YsRow counted = *row;
    counted.job.recorded = facts ? ys_recording_keep(history->past, &facts->recorded) : NULL;
    if (evidence.mean_mb)
        counted.job.tasks = ys_tasks_to_hold(&row->job, evidence.mean_mb, &history->owed);
    ys_trace_add(history->past->trace, &counted);
    g_array_append_val(history->past->evidence, evidence);
}

void ys_history_add(YsHistory *history, const YsRow *row, int line)
{
    add(history, row, NULL, line);
}

void ys_history_add_recorded(YsHistory *history, const YsRow *row, YsRecordedFacts facts, int line)
{
    add(history, row, &facts, line);
}

bool ys_history_has_skips(const YsHistory *history)
{
    return history->skips->len > 0;
}

void ys_history_contribute(YsHistory *history)
{
    history->contributes = true;
}

void ys_history_skip(YsHistory *history, const char *reason, int line)
{
    GArray *skips = history->skips;
    guint i = 0;
    while (i < skips->len && !g_str_equal(g_array_index(skips, Skip, i).reason, reason))
        i++;
    if (i == skips->len)
        g_array_append_vals(skips, &(Skip){reason, line, 0}, 1);
    g_array_index(skips, Skip, i).count++;
}

void ys_history_assume(YsHistory *history, const char *key, const char *assumption)
{
    GArray *assumptions = history->past->assumptions;
    for (guint i = 0; i < assumptions->len; i++) {
        if (g_str_equal(g_array_index(assumptions, YsAssumption, i).text, assumption))
            return;
    }
    g_array_append_vals(assumptions, &(YsAssumption){g_strdup(assumption), key}, 1);
}

static char *describe_skip(const Skip *skip)
{
    g_autofree char *count = ys_format_whole(skip->count);
    const char *rows = skip->count == 1   ? "row"
                       : skip->first_line ? "rows, the first here"
                                          : "rows";
    return g_strdup_printf("skipped %s %s: %s", count, rows, skip->reason);
}

static void report_skips(const YsHistory *history)
{
    for (guint i = 0; i < history->skips->len; i++) {
        const Skip *skip = &g_array_index(history->skips, Skip, i);
        g_autofree char *message = describe_skip(skip);
        YsOrigin origin = {history->name, skip->first_line};
        ys_findings_addf(history->findings, ys_input_warning("skipped-rows", origin, NULL), "%s",
                         message);
    }
}

static bool refuse(const YsHistory *history, GError **error)
{
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (guint i = 0; i < history->skips->len; i++) {
        g_autofree char *skip = describe_skip(&g_array_index(history->skips, Skip, i));
        g_string_append_printf(reasons, "%s%s", i ? "; " : "", skip);
    }
    YsOrigin origin = {history->name, g_array_index(history->skips, Skip, 0).first_line};
    return ys_fail(error, origin, "has no job that can be replayed (%s). Give a fuller history",
                   reasons->str);
}

bool ys_history_finish(YsHistory *history, GError **error)
{
    bool is_empty = ys_trace_length(history->past->trace) == 0 && !history->contributes;
    if (is_empty && history->skips->len > 0)
        return refuse(history, error);
    if (is_empty)
        ys_findings_addf(history->findings,
                         ys_input_warning("empty-history", (YsOrigin){history->name, 0}, NULL),
                         "lists no jobs");
    report_skips(history);
    ys_recording_finish(history->past, history->epoch);
    ys_draft_add_recording(history->draft, history->past);
    return true;
}
