/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The state of one trial; for this folder only. docs/model.md describes the clock. */
#pragma once

#include "base/containers/calendar.h"
#include "model/scheduler.h"
#include "sim/engine/trial.h"

/* The order of steps within one millisecond; those of one phase go by node or application number.
 */
typedef enum {
    YS_PHASE_NODE,
    YS_PHASE_SUBMIT,
    YS_PHASE_PATIENCE,
    YS_PHASE_REGISTER,
    YS_PHASE_LIFETIME,
    YS_PHASE_MONITOR,
    YS_PHASE_HEARTBEAT,
    YS_N_PHASES = 8 /* a power of two, so that a moment is quick to take apart */
} YsPhase;

/* A time and a phase in one number. */
typedef int64_t YsMoment;

static inline YsMoment ys_moment(YsTime time, YsPhase phase)
{
    return time == YS_NEVER ? YS_NEVER : time * YS_N_PHASES + phase;
}

enum {
    YS_N_TIMERS = YS_PHASE_LIFETIME - YS_PHASE_PATIENCE + 1
};

/* An accepted application, with its client and its ApplicationMaster. */
typedef struct {
    _Alignas(64) YsApp app; /* first, so that the scheduler's pointer leads here */
    YsJob job;
    YsTry *try; /* NULL unless its client reacts */
    YsCell *cell;
    YsLink link; /* among those in the system */
    YsTime started;
    const YsVerdict *am_held_by;
    YsTime am_held;
    YsMoment timers[YS_N_TIMERS]; /* by phase; 0 for none */

    /* The current attempt's ApplicationMaster */
    YsContainer *am; /* NULL before it is allocated */
    bool is_launched;
    bool is_registered;
    bool has_exited;
    bool has_news;
    bool has_lost_tasks;
    bool has_finished_tasks;
    int n_unfinished;
    int n_running;
    YsTime asked;
    const YsVerdict *refusal;

    /* What preemption has cost it */
    int n_preempted;
    int most_finished; /* tasks, by an attempt that was then preempted */
    YsTime lost_work;
} YsRun;

static inline YsRun *ys_run_of(YsApp *app)
{
    return (YsRun *)app;
}

static inline bool ys_has_timer(const YsRun *run, YsPhase phase)
{
    return run->timers[phase - YS_PHASE_PATIENCE] != 0;
}

/* Things of one step that are to be handled in the order of their numbers. */
typedef struct {
    void **items;
    int length;
    int capacity;
} YsBatch;

typedef struct {
    YsMoment moment;
    YsNode *node;
    bool joins;
} YsNodeEvent;

typedef struct YsMonitor YsMonitor; /* see monitor.h */

typedef struct {
    const YsScenario *scenario;
    const YsTrialOptions *options;
    YsScheduler *scheduler;
    YsArrivals *arrivals;
    YsTries *tries; /* those of `arrivals` */
    YsTally *tally;
    GPtrArray *causes; /* by the ids of their verdicts */

    YsTime *beat_offsets; /* of each node's heartbeat within the interval */
    YsTime interval;
    YsCalendar exits;    /* containers, by the beat that reports them */
    YsHeap timers;       /* runs, by moment */
    GArray *node_events; /* in order */
    guint next_node_event;
    YsMonitor *monitor;   /* NULL without preemption */
    YsMoment next_round;  /* the monitor's; YS_NEVER while it has nothing to do */
    YsMoment next_moment; /* of the next step that is no heartbeat, when last looked up */
    YsBeat beat_after_moment;
    YsTime busy_until; /* the last news, or a later step that is scheduled */

    YsTime next_sample;
    unsigned n_samples;

    YsPool run_pool;
    YsList runs;
    int64_t n_submitted;
    YsBatch exited;
    YsBatch with_news;
    YsBatch masterless; /* in the order in which they lost their AMs */
    YsBatch due;
} YsEngine;

static inline void ys_batch_add(YsBatch *batch, void *item)
{
    if (batch->length == batch->capacity) {
        batch->capacity = 2 * batch->capacity + 16;
        batch->items = g_renew(void *, batch->items, batch->capacity);
    }
    batch->items[batch->length++] = item;
}

/* `compare` is as for qsort, which costs more than it saves on the usual batch of one or two. */
static inline void ys_batch_sort(YsBatch *batch, int (*compare)(const void *, const void *))
{
    void **items = batch->items;
    if (batch->length > 2) {
        qsort((void *)items, (size_t)batch->length, sizeof *items, compare);
    } else if (batch->length == 2 && compare((void *)&items[0], (void *)&items[1]) > 0) {
        void *first = items[1];
        items[1] = items[0];
        items[0] = first;
    }
}

static inline int ys_compare_runs(const void *a, const void *b)
{
    return ys_sign_of_difference((*(const YsRun *const *)a)->app.number,
                                 (*(const YsRun *const *)b)->app.number);
}

static inline void ys_engine_expect(YsEngine *engine, YsTime time)
{
    engine->busy_until = MAX(engine->busy_until, time);
}

/* With nothing scheduled and no news by then, whatever is left is stuck for good. */
static inline YsTime ys_engine_quiet_end(const YsEngine *engine)
{
    const int quiet_intervals = 600;
    return engine->busy_until + quiet_intervals * engine->scheduler->config->heartbeat_interval;
}
