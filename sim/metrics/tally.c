/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/metrics/tally.h"

#include "sim/metrics/backlog.h"
#include "sim/metrics/cells.h"
#include "sim/metrics/result.h"

#include <string.h>

typedef struct YsLeafBacklog {
    YsBacklog backlog;
    int64_t left[YS_N_LEFT];
    YsBacklogTrend trend; /* once the trial has ended */
} YsLeafBacklog;

struct YsTally {
    bool *is_bounded; /* by stream */
    const YsWorkload *workload;
    YsPeriod period;
    YsCells cells;
    GHashTable *backlogs; /* the address of a path -> YsLeafBacklog */
    GPtrArray *causes;    /* shared copies, by id; NULL for those not seen yet */
    YsResult *direct;     /* leaves and partitions with what no cell holds: usage and supply */
};

static const YsCount COUNT_OF_OUTCOME[YS_N_OUTCOMES] = {
    [YS_OUTCOME_REJECTED] = YS_COUNT_REJECTED, [YS_OUTCOME_FINISHED] = YS_COUNT_FINISHED,
    [YS_OUTCOME_FAILED] = YS_COUNT_FAILED,     [YS_OUTCOME_ABANDONED] = YS_COUNT_ABANDONED,
    [YS_OUTCOME_EXPIRED] = YS_COUNT_EXPIRED,   [YS_OUTCOME_WAITING] = YS_COUNT_STUCK,
    [YS_OUTCOME_RUNNING] = YS_COUNT_STUCK,
};

static void release_cause(void *cause)
{
    ys_cause_release(cause);
}

const char *ys_stream_setting(const YsScenario *scenario, const char *stream, const char *key)
{
    g_autofree char *full = g_strconcat("stream.", stream, ".", key, NULL);
    const YsSetting *setting = ys_settings_get(ys_draft_settings(scenario->draft), full);
    return setting && *setting->value ? setting->value : NULL;
}

/* A closed loop's backlog cannot outgrow its clients, unless they leave orphans. */
static bool is_bounded(const YsScenario *scenario, int stream)
{
    const char *name = ys_workload_stream_name(scenario->workload, stream);
    const char *on_timeout = ys_stream_setting(scenario, name, "on_timeout");
    return ys_stream_setting(scenario, name, "clients") &&
           (!on_timeout || g_ascii_strcasecmp(on_timeout, "orphan") != 0);
}

YsTally *ys_tally_new(const YsScenario *scenario)
{
    YsTally *tally = g_new0(YsTally, 1);
    tally->is_bounded = g_new(bool, (gsize)ys_workload_n_streams(scenario->workload));
    for (int stream = 0; stream < ys_workload_n_streams(scenario->workload); stream++)
        tally->is_bounded[stream] = is_bounded(scenario, stream);
    tally->backlogs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    tally->workload = scenario->workload;
    tally->period = (YsPeriod){scenario->warmup, MAX(scenario->warmup, scenario->period_end)};
    ys_cells_init(&tally->cells);
    tally->causes = g_ptr_array_new_with_free_func(release_cause);
    tally->direct = ys_result_new(0, NULL);
    return tally;
}

void ys_tally_free(YsTally *tally)
{
    if (!tally)
        return;
    ys_cells_clear(&tally->cells);
    g_free(tally->is_bounded);
    g_hash_table_unref(tally->backlogs);
    g_ptr_array_unref(tally->causes);
    ys_result_free(tally->direct);
    g_free(tally);
}

void ys_tally_add_leaf(YsTally *tally, const char *queue)
{
    ys_result_open(tally->direct, YS_SCOPE_QUEUE, queue);
}

YsCell *ys_tally_cell(YsTally *tally, const char *queue, const char *partition, const YsJob *job)
{
    YsCellKey key = {queue, partition, job->submission.user, job->stream};
    return ys_cells_get(&tally->cells, &key);
}

static const YsCause *shared_copy(YsTally *tally, const YsCause *cause)
{
    if ((guint)cause->id >= tally->causes->len)
        g_ptr_array_set_size(tally->causes, cause->id + 1);
    void **copy = &tally->causes->pdata[cause->id];
    if (!*copy)
        *copy = ys_unconst(ys_cause_share(cause));
    return *copy;
}

static inline void blame(YsTally *tally, YsCounts *counts, const YsCause *cause, YsHarm harm,
                         YsTime submit, YsTime delay)
{
    if (cause)
        ys_blames_add(&counts->blames, shared_copy(tally, cause), harm,
                      (YsToll){.count = 1, .delay = (double)delay, .first = submit});
}

static void add_span(YsSpans *spans, YsTime time, int64_t times, bool is_complete)
{
    ys_histogram_add(is_complete ? &spans->complete : &spans->cut_short, MAX(time, 0), times);
}

static void count_accepted(YsTally *tally, YsCounts *counts, const YsRecord *record)
{
    const YsJob *job = record->job;
    bool started = record->started != YS_NEVER;
    YsTime wait = (started ? record->started : record->last_seen) - job->submit;
    YsTime stay = record->last_seen - job->submit;

    counts->of[YS_COUNT_ACCEPTED]++;
    if (record->preempted > 0) {
        counts->of[YS_COUNT_PREEMPTED] += record->preempted;
        counts->of[YS_COUNT_LOST_WORK] += (record->lost_work + YS_SECOND / 2) / YS_SECOND;
    }
    counts->of[started ? YS_COUNT_STARTED : YS_COUNT_NEVER_STARTED]++;
    add_span(&counts->spans[YS_SPAN_WAIT], wait, 1, started);
    add_span(&counts->spans[YS_SPAN_TURNAROUND], stay, 1, record->outcome == YS_OUTCOME_FINISHED);
    blame(tally, counts, record->reason, YS_HARM_FAILED, job->submit, 0);
    blame(tally, counts, record->am_held_by, YS_HARM_AM_HELD, job->submit, wait);
    if (record->held_by) {
        bool finished = record->outcome == YS_OUTCOME_FINISHED;
        YsTime lost = finished ? MAX(stay - job->startup - job->duration, wait) : stay;
        blame(tally, counts, record->held_by, YS_HARM_HELD, job->submit, lost);
    }
}

G_NO_INLINE static void find_leaf(YsTally *tally, YsCell *cell)
{
    cell->knows_leaf = true;
    if (tally->period.end == tally->period.start || tally->is_bounded[cell->key.stream])
        return;
    cell->leaf = g_hash_table_lookup(tally->backlogs, cell->key.queue);
    if (!cell->leaf) {
        cell->leaf = g_new0(YsLeafBacklog, 1);
        g_hash_table_insert(tally->backlogs, ys_unconst(cell->key.queue), cell->leaf);
    }
}

static void count_backlog(YsTally *tally, YsCell *cell, const YsRecord *record)
{
    /* What is stuck is never caught up on, so it needs no trend to count. */
    if (G_UNLIKELY(COUNT_OF_OUTCOME[record->outcome] == YS_COUNT_STUCK && record->held > 0)) {
        cell->counts.backlog.rise += record->job->submit >= tally->period.start;
        return;
    }
    if (G_UNLIKELY(!cell->knows_leaf))
        find_leaf(tally, cell);
    if (!cell->leaf)
        return;
    YsLeft left = ys_backlog_add(&cell->leaf->backlog, record, tally->period);
    cell->left[left]++;
    cell->leaf->left[left]++;
}

void ys_tally_record(YsTally *tally, YsCell *cell, const YsRecord *record)
{
    YsCounts *counts = &cell->counts;
    YsTime submit = record->job->submit;
    bool accepted = record->outcome != YS_OUTCOME_REJECTED;

    count_backlog(tally, cell, record); /* what the warm-up leaves behind is backlog too */
    if (submit < tally->period.start)
        return;

    YsTime in_period = MIN(submit, tally->period.end);
    ys_counts_cover(counts, in_period, in_period);
    counts->of[YS_COUNT_SUBMITTED]++;
    counts->of[YS_COUNT_GAVE_UP] += record->gave_up;
    counts->of[COUNT_OF_OUTCOME[record->outcome]]++;
    if (accepted)
        count_accepted(tally, counts, record);
    else
        blame(tally, counts, record->reason, YS_HARM_REJECTED, submit, 0);
}

void ys_tally_task_wait(YsCell *cell, YsTime wait, int64_t tasks, bool served)
{
    add_span(&cell->counts.spans[YS_SPAN_TASK_WAIT], wait, tasks, served);
}

void ys_tally_usage(YsTally *tally, const char *queue, const char *partition, YsArea used)
{
    ys_area_add(&ys_result_open(tally->direct, YS_SCOPE_QUEUE, queue)->used, used);
    ys_area_add(&ys_result_open(tally->direct, YS_SCOPE_PARTITION, partition)->used, used);
}

void ys_tally_supply(YsTally *tally, const char *partition, YsArea offered)
{
    ys_area_add(&ys_result_open(tally->direct, YS_SCOPE_PARTITION, partition)->offered, offered);
}

static void add_cell(YsResult *result, const YsWorkload *workload, const YsCell *cell)
{
    const char *names[YS_N_SCOPE_KINDS] = {
        [YS_SCOPE_QUEUE] = *cell->key.queue ? cell->key.queue : NULL,
        [YS_SCOPE_USER] = cell->key.user->name,
        [YS_SCOPE_STREAM] = ys_workload_stream_name(workload, cell->key.stream),
        [YS_SCOPE_PARTITION] = cell->key.partition,
    };
    for (YsScopeKind kind = 0; kind < YS_N_SCOPE_KINDS; kind++) {
        if (names[kind])
            ys_counts_merge(ys_result_open(result, kind, names[kind]), &cell->counts);
    }
}

/* Every application, and all usage and supply, belongs to just one partition. */
static void sum_total(YsResult *result)
{
    YsCounts *total = ys_result_open(result, YS_SCOPE_TOTAL, "");
    const GPtrArray *partitions = ys_result_scopes(result, YS_SCOPE_PARTITION);
    for (guint i = 0; i < partitions->len; i++)
        ys_counts_merge(total, &((const YsNamedCounts *)partitions->pdata[i])->counts);
}

/* NULL for the root. */
static YsCounts *open_parent(YsResult *result, const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *parent = dot ? g_strndup(path, (gsize)(dot - path)) : NULL;
    return parent ? ys_result_open(result, YS_SCOPE_QUEUE, parent) : NULL;
}

static int by_falling_length(const void *a, const void *b)
{
    size_t one = strlen((*(const YsNamedCounts *const *)a)->name);
    size_t other = strlen((*(const YsNamedCounts *const *)b)->name);
    return (one < other) - (one > other);
}

/* So far the result's queues are all leaves. Each queue's usage is set against the cluster. */
static void sum_parents(YsResult *result)
{
    const GPtrArray *queues = ys_result_scopes(result, YS_SCOPE_QUEUE);
    g_autoptr(GPtrArray) children_first = g_ptr_array_new();
    /* The list grows as parents are opened, so the loop reaches every ancestor. */
    for (guint i = 0; i < queues->len; i++) {
        g_ptr_array_add(children_first, queues->pdata[i]);
        open_parent(result, ((const YsNamedCounts *)queues->pdata[i])->name);
    }
    g_ptr_array_sort(children_first, by_falling_length);

    YsArea cluster = ys_result_find(result, YS_SCOPE_TOTAL, "")->offered;
    for (guint i = 0; i < children_first->len; i++) {
        YsNamedCounts *queue = children_first->pdata[i];
        YsCounts *parent = open_parent(result, queue->name);
        if (parent)
            ys_counts_merge(parent, &queue->counts);
        queue->counts.offered = cluster;
    }
}

static double part_of(double amount, int64_t part, int64_t whole)
{
    return part > 0 ? amount * (double)part / (double)whole : 0;
}

/* Gives a cell its part of a trend, by its part in the applications that were left. */
static void share_trend(YsCell *cell, const YsLeafBacklog *whole)
{
    YsBacklogTrend *trend = &cell->counts.backlog;
    const int64_t *mine = cell->left;
    const int64_t *all = whole->left;
    trend->rise += part_of(whole->trend.rise, mine[YS_LEFT_HELD], all[YS_LEFT_HELD]);
    trend->shed += part_of(whole->trend.shed, mine[YS_LEFT_SHED], all[YS_LEFT_SHED]);
}

/* Each leaf is judged alone, so that the others' spare capacity does not hide its overload. The
 * cluster is judged as a whole too: an overload that is spread over many leaves may be too small
 * to tell in any. Returns the cluster's undecided backlog. */
static double judge_backlogs(const YsTally *tally)
{
    YsLeafBacklog cluster = {0};
    YsBacklogTrend in_leaves = {0};
    g_autoptr(GHashTable) judged = g_hash_table_new(NULL, NULL);
    const GPtrArray *cells = tally->cells.all;
    for (guint i = 0; i < cells->len; i++) {
        YsLeafBacklog *leaf = ((YsCell *)cells->pdata[i])->leaf;
        if (!leaf || !g_hash_table_add(judged, leaf))
            continue;
        leaf->trend = ys_backlog_trend(&leaf->backlog);
        in_leaves.rise += leaf->trend.rise;
        in_leaves.shed += leaf->trend.shed;
        ys_backlog_merge(&cluster.backlog, &leaf->backlog);
        for (YsLeft left = 0; left < YS_N_LEFT; left++)
            cluster.left[left] += leaf->left[left];
    }
    cluster.trend = ys_backlog_trend(&cluster.backlog);
    double undecided = cluster.trend.undecided - MAX(0, in_leaves.rise - cluster.trend.rise);
    cluster.trend.rise = MAX(0, cluster.trend.rise - in_leaves.rise);
    cluster.trend.shed = MAX(0, cluster.trend.shed - in_leaves.shed);
    for (guint i = 0; i < cells->len; i++) {
        YsCell *cell = cells->pdata[i];
        if (cell->leaf) {
            share_trend(cell, cell->leaf);
            share_trend(cell, &cluster);
        }
    }
    return MAX(0, undecided);
}

YsResult *ys_tally_finish(YsTally *tally, YsTime end, const YsFindings *findings)
{
    YsResult *result = g_steal_pointer(&tally->direct);
    ys_result_conclude(result, end, findings);
    ys_result_open(result, YS_SCOPE_TOTAL, "")->backlog.undecided = judge_backlogs(tally);
    for (int stream = 0; stream < ys_workload_n_streams(tally->workload); stream++)
        ys_result_open(result, YS_SCOPE_STREAM, ys_workload_stream_name(tally->workload, stream));
    for (guint i = 0; i < tally->cells.all->len; i++)
        add_cell(result, tally->workload, tally->cells.all->pdata[i]);
    sum_total(result);
    sum_parents(result);
    return result;
}
