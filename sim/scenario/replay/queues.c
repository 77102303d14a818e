/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A history names the queues in which its jobs ran, which the simulated configuration may not have.
 * Jobs are redirected where the user or the mappings say how, and the rest draw a warning. */
#include "sim/scenario/replay/queues.h"

#include "base/text/units.h"
#include "model/scheduler.h"
#include "workloads/names.h"

/* --- Missing queues --- */

enum {
    MOST_LISTED = 8
};

typedef struct {
    const char *queue;
    bool is_missing;
    int64_t jobs; /* that are lost to it */
} Tally;

bool ys_queue_is_missing(const YsConfig *config, const char *queue)
{
    const YsQueueSpec *spec = ys_directory_find(config->directory, queue);
    if (spec)
        return !ys_spec_is_leaf(spec) && spec->kind != YS_QUEUE_PLAN;
    g_autofree char *path = ys_path_from_root(config->directory, queue);
    return !path || !ys_path_is_creatable(config->directory, path);
}

static bool is_mapped(const YsConfig *config, YsNames *names, YsRow *row)
{
    if (config->mappings.rules->len == 0)
        return false;
    row->job.submission.user = ys_names_add_user(names, row->user, row->groups);
    YsPlacement placement = ys_place(config, config->directory, &row->job.submission);
    g_free(placement.path);
    return placement.rule != NULL;
}

static GPtrArray *tally_queues(const YsConfig *config, const YsTrace *trace)
{
    GPtrArray *tallies = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_queue = g_hash_table_new(NULL, NULL); /* a trace shares its strings */
    g_autoptr(YsNames) names = ys_names_new();
    for (size_t i = 0; i < ys_trace_length(trace); i++) {
        YsRow row = ys_trace_row(trace, i);
        const char *queue = row.job.submission.queue;
        Tally *tally = g_hash_table_lookup(by_queue, queue);
        if (!tally) {
            tally = g_new(Tally, 1);
            *tally = (Tally){queue, ys_queue_is_missing(config, queue), 0};
            g_hash_table_insert(by_queue, ys_unconst(queue), tally);
            g_ptr_array_add(tallies, tally);
        }
        tally->jobs += tally->is_missing && !is_mapped(config, names, &row);
    }
    return tallies;
}

static int by_most_jobs(const void *one, const void *other)
{
    int64_t left = (*(const Tally *const *)one)->jobs;
    int64_t right = (*(const Tally *const *)other)->jobs;
    return (left < right) - (left > right);
}

void ys_warn_of_missing_queues(const YsConfig *config, const YsTrace *trace, YsFindings *findings)
{
    g_autoptr(GPtrArray) tallies = tally_queues(config, trace);
    g_ptr_array_sort(tallies, by_most_jobs);
    g_autoptr(GString) list = g_string_new(NULL);
    guint n = 0;
    for (; n < tallies->len && ((const Tally *)tallies->pdata[n])->jobs > 0; n++) {
        const Tally *tally = tallies->pdata[n];
        g_autofree char *jobs = ys_format_whole(tally->jobs);
        bool is_ambiguous = ys_directory_is_ambiguous(config->directory, tally->queue);
        if (n < MOST_LISTED)
            g_string_append_printf(list, "%s'%s' (%s %s%s)", n ? ", " : "", tally->queue, jobs,
                                   tally->jobs == 1 ? "job" : "jobs",
                                   is_ambiguous ? "; several queues have this name" : "");
    }
    if (n > MOST_LISTED)
        g_string_append_printf(list, " and %u more", n - MOST_LISTED);
    YsFinding finding = {
        .id = "missing-queues",
        .severity = YS_SEVERITY_WARNING,
        .origin = {ys_trace_path(trace), 0},
        .fix = "Redirect them with --set 'history.queues=OLD:NEW,*:NEW', where * is all the rest",
    };
    if (n > 0)
        ys_findings_addf(findings, finding,
                         "jobs will be rejected, since the configuration has no leaf queue %s",
                         list->str);
}

/* --- Redirects --- */

typedef struct {
    const char *old;
    const char *new;
    bool is_used;
} Pair;

struct YsRedirects {
    const YsSetting *setting;
    const YsConfig *config;
    YsNames *names;   /* which also owns the strings of the pairs */
    GArray *pairs;    /* of Pair */
    const char *rest; /* for the queues that the configuration lacks; may be NULL */
};

static bool read_pair(YsRedirects *redirects, char *text, GError **error)
{
    const YsSetting *setting = redirects->setting;
    char *colon = strrchr(g_strstrip(text), ':');
    if (!colon || colon == text || !colon[1])
        return ys_fail(error, setting->origin,
                       "%s cannot have '%s'. Write OLD:NEW pairs, such as etl:batch,*:default",
                       setting->key, text);
    *colon = '\0';
    Pair pair = {ys_names_intern(redirects->names, g_strstrip(text)),
                 ys_names_intern(redirects->names, g_strstrip(colon + 1)), false};
    if (!g_str_equal(pair.old, "*"))
        g_array_append_val(redirects->pairs, pair);
    else if (redirects->config)
        redirects->rest = pair.new;
    else
        return ys_fail(
            error, setting->origin,
            "in %s, * stands for the queues that the configuration lacks, and none could "
            "be read. Name a capacity-scheduler.xml",
            setting->key);
    return true;
}

YsRedirects *ys_redirects_new(const YsSetting *setting, const YsConfig *config, GError **error)
{
    g_autoptr(YsRedirects) redirects = g_new(YsRedirects, 1);
    *redirects = (YsRedirects){setting, config, ys_names_new(),
                               g_array_new(FALSE, FALSE, sizeof(Pair)), NULL};
    g_auto(GStrv) texts = setting ? g_strsplit(setting->value, ",", -1) : NULL;
    for (char **text = texts; setting && *text; text++) {
        if (!read_pair(redirects, *text, error))
            return NULL;
    }
    return g_steal_pointer(&redirects);
}

void ys_redirects_free(YsRedirects *redirects)
{
    ys_names_free(redirects->names);
    g_array_unref(redirects->pairs);
    g_free(redirects);
}

/* Hadoop records a queue's short name or its path, depending on the version and the client. */
static bool name_one_queue(const char *one, const char *other)
{
    return g_str_equal(one, other) || g_str_equal(ys_path_leaf(one), other) ||
           g_str_equal(one, ys_path_leaf(other));
}

static const char *find_target(YsRedirects *redirects, const char *queue)
{
    Pair *found = NULL;
    for (guint i = 0; i < redirects->pairs->len; i++) {
        Pair *pair = &g_array_index(redirects->pairs, Pair, i);
        if (g_str_equal(pair->old, queue) || (!found && name_one_queue(pair->old, queue)))
            found = pair;
    }
    if (!found)
        return NULL;
    found->is_used = true;
    return found->new;
}

/* Whether the mappings send the job to its queue when it asks for none. */
static bool is_mapped_home(YsRedirects *redirects, const YsRow *row)
{
    const YsConfig *config = redirects->config;
    if (config->mappings.rules->len == 0)
        return false;
    YsSubmission submission = row->job.submission;
    submission.queue = "default";
    submission.user = ys_names_add_user(redirects->names, row->user, row->groups);
    g_autofree char *path = ys_place(config, config->directory, &submission).path;
    g_autofree char *full = path ? ys_path_from_root(config->directory, path) : NULL;
    return path && name_one_queue(full ? full : path, row->job.submission.queue);
}

/* NULL if the name will do as it is, or nothing would. */
static const char *find_request(YsRedirects *redirects, const YsRow *row)
{
    const YsDirectory *directory = redirects->config->directory;
    const char *queue = row->job.submission.queue;
    if (ys_directory_find(directory, queue))
        return NULL;
    const YsQueueSpec *namesake = ys_directory_find(directory, ys_path_leaf(queue));
    if (namesake && g_str_equal(namesake->path, queue))
        return namesake->name; /* for a version that knows no paths */
    return is_mapped_home(redirects, row) ? "default" : NULL;
}

const char *ys_redirects_apply(YsRedirects *redirects, const YsRow *row)
{
    const char *queue = row->job.submission.queue;
    const char *target = find_target(redirects, queue);
    if (target || !redirects->config)
        return target ? target : queue;
    target = find_request(redirects, row);
    if (!target && redirects->rest && ys_queue_is_missing(redirects->config, queue))
        target = redirects->rest;
    return target ? target : queue;
}

void ys_redirects_warn_of_idle(const YsRedirects *redirects, YsFindings *findings)
{
    for (guint i = 0; i < redirects->pairs->len; i++) {
        const Pair *pair = &g_array_index(redirects->pairs, Pair, i);
        if (!pair->is_used)
            ys_findings_addf(findings, ys_warning_about("idle-edit", redirects->setting, NULL),
                             "no job is redirected from '%s'", pair->old);
    }
}
