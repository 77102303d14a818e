/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/engine/records.h"

#include "model/holds.h"
#include "model/usage.h"
#include "sim/engine/masters.h"
#include "sim/engine/reactions.h"

static const char *label_of(const YsEngine *engine, int partition)
{
    return engine->scheduler->config->partitions[partition].label;
}

void ys_cause_free(void *cause)
{
    if (cause)
        g_free(ys_unconst(((YsCause *)cause)->setting));
    g_free(cause);
}

static YsCause *cause_new(const YsEngine *engine, const YsVerdict *verdict)
{
    YsCause cause = {
        .id = verdict->id,
        .limit = verdict->limit,
        .queue = verdict->leaf ? verdict->leaf->path : "",
        .partition = label_of(engine, verdict->partition),
        .setting = ys_verdict_setting(engine->scheduler->config, verdict),
        .amounts = verdict->amounts,
    };
    return g_memdup2(&cause, sizeof cause);
}

G_NO_INLINE static void add_cause(YsEngine *engine, const YsVerdict *verdict)
{
    if ((guint)verdict->id >= engine->causes->len)
        g_ptr_array_set_size(engine->causes, verdict->id + 1);
    engine->causes->pdata[verdict->id] = cause_new(engine, verdict);
}

static inline const YsCause *cause_of(YsEngine *engine, const YsVerdict *verdict)
{
    if (!verdict)
        return NULL;
    if (G_UNLIKELY((guint)verdict->id >= engine->causes->len ||
                   !engine->causes->pdata[verdict->id]))
        add_cause(engine, verdict);
    return engine->causes->pdata[verdict->id];
}

static void publish(YsEngine *engine, YsRun *run, YsRecord *record)
{
    if (G_UNLIKELY(run->try))
        record->gave_up = ys_client_see_end(engine, run, record->outcome);
    ys_tally_record(engine->tally, run->cell, record);
    if (engine->options->on_record)
        engine->options->on_record(record, engine->options->data);
    memset(run->timers, 0, sizeof run->timers);
    ys_pool_give(&engine->run_pool, run);
}

void ys_run_accept(YsEngine *engine, YsRun *run)
{
    run->cell = ys_tally_cell(engine->tally, run->app.leaf->spec->path,
                              label_of(engine, run->app.am.partition), &run->job);
    ys_list_append(&engine->runs, &run->link);
}

void ys_run_reject(YsEngine *engine, YsRun *run, const YsAdmission *admission)
{
    YsRecord record = {
        .number = run->app.number,
        .job = &run->job,
        .queue = admission->leaf ? admission->leaf->path : "",
        .partition = label_of(engine, admission->partition),
        .outcome = YS_OUTCOME_REJECTED,
        .activated = YS_NEVER,
        .started = YS_NEVER,
        .ended = run->job.submit,
        .last_seen = run->job.submit,
        .reason = cause_of(engine, admission->rejection),
    };
    run->cell = ys_tally_cell(engine->tally, record.queue, record.partition, &run->job);
    publish(engine, run, &record);
}

void ys_run_end(YsEngine *engine, YsRun *run, YsOutcome outcome)
{
    const YsVerdict *held_by = ys_longest_hold(&run->app);
    bool is_stuck = outcome == YS_OUTCOME_WAITING || outcome == YS_OUTCOME_RUNNING;
    YsRecord record = {
        .number = run->app.number,
        .job = &run->job,
        .queue = run->app.leaf->spec->path,
        .partition = label_of(engine, run->app.am.partition),
        .outcome = outcome,
        .activated = run->app.activated,
        .started = run->started,
        .ended = is_stuck ? YS_NEVER : engine->scheduler->now,
        .last_seen = engine->scheduler->now,
        .preempted = run->n_preempted,
        .lost_work = run->lost_work,
        .held = ys_total_hold(&run->app),
        .am_held = run->started == YS_NEVER ? ys_total_hold(&run->app) : run->am_held,
        .reason = cause_of(engine, outcome == YS_OUTCOME_FAILED ? run->refusal : NULL),
        .held_by = cause_of(engine, held_by),
        .am_held_by = cause_of(engine, run->started == YS_NEVER ? held_by : run->am_held_by),
    };
    ys_list_remove(&engine->runs, &run->link);
    publish(engine, run, &record);
}

static void record_stuck(YsEngine *engine)
{
    YS_LIST_FOREACH (YsRun, run, &engine->runs, link) {
        ys_holds_close(&run->app);
        ys_master_give_up_tasks(engine, run);
        YS_LIST_FOREACH (YsContainer, container, &run->app.containers, app_link)
            ys_usage_add(container);
    }
    while (engine->runs.first) {
        YsRun *run = YS_ITEM(engine->runs.first, YsRun, link);
        ys_run_end(engine, run, run->started == YS_NEVER ? YS_OUTCOME_WAITING : YS_OUTCOME_RUNNING);
    }
}

static void record_usage(const YsEngine *engine)
{
    const YsScheduler *scheduler = engine->scheduler;
    for (guint i = 0; i < scheduler->queues->len; i++) {
        const YsQueue *queue = g_ptr_array_index(scheduler->queues, i);
        if (!ys_spec_is_leaf(queue->spec))
            continue;
        ys_tally_add_leaf(engine->tally, queue->spec->path);
        for (int k = 0; k < scheduler->n_existing; k++) {
            const YsShare *share = &queue->shares[scheduler->existing[k]];
            if (share->memory_time > 0)
                ys_tally_usage(engine->tally, queue->spec->path, label_of(engine, share->partition),
                               (YsArea){share->memory_time, share->vcore_time});
        }
    }
}

static YsArea supply_of(const YsScheduler *scheduler, const YsNodeGroup *group)
{
    YsTime end = scheduler->meter_until == YS_NEVER ? scheduler->now : scheduler->meter_until;
    YsTime leave = group->leave < group->join ? YS_NEVER : group->leave;
    double time = (double)MAX(0, MIN(end, leave) - MAX(scheduler->meter_from, group->join));
    if (!ys_each_fits(scheduler->calculator.step, group->size))
        time = 0;
    return (YsArea){(double)group->size.memory * group->count * time,
                    (double)group->size.vcores * group->count * time};
}

static void record_supply(const YsEngine *engine)
{
    const YsScheduler *scheduler = engine->scheduler;
    YsCluster cluster = scheduler->config->cluster;
    for (unsigned i = 0; i < cluster.n_groups; i++) {
        int partition = ys_config_partition(scheduler->config, cluster.groups[i].label);
        ys_tally_supply(engine->tally, label_of(engine, partition),
                        supply_of(scheduler, &cluster.groups[i]));
    }
}

YsResult *ys_records_finish(YsEngine *engine)
{
    YsScheduler *scheduler = engine->scheduler;
    /* What is stuck stays so: for as long as the reference watches it, and to the end of the
     * period. */
    if (engine->runs.first) {
        scheduler->now = MAX(ys_engine_quiet_end(engine), engine->scenario->period_end);
        ys_holds_catch_up(scheduler);
        record_stuck(engine);
    }
    record_usage(engine);
    record_supply(engine);
    return ys_tally_finish(engine->tally, scheduler->now, scheduler->findings);
}
