/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ApplicationMaster of a job with stages. It asks for all of a stage's tasks at once, when the
 * stages before it have come far enough, and exits once every stage has finished. A task that gets
 * its container early holds it, and starts when those stages have wholly finished. The AM never
 * gives such a container back, so early reducers can starve their maps for good. */
#include "base/containers/heap.h"
#include "sim/masters/kinds.h"

typedef struct {
    YsStage spec;
    YsRequest *request; /* NULL until it is first sent */
    int n_tasks;        /* less those that were withdrawn */
    int n_finished;
    int next_task; /* from this one on, none has had a container */
    YsHeap lost;   /* the tasks that need one again, by number */
    YsTime ask_at; /* YS_NEVER until it is ready */
    YsTime withdraw_at;
    YsTime waiting_since;
    bool is_asked;
    bool must_send;
    bool has_idle_tasks; /* with containers, but still without their input */
} Stage;

typedef struct {
    Stage *stages;
    YsAsk *asks; /* room for one of each */
    int n_stages;
    YsFinishedWork finished;
} Staged;

static int n_waiting(const Stage *stage)
{
    return stage->spec.tasks - stage->next_task + (int)stage->lost.length;
}

static bool has_come(const Stage *stage, int64_t billionths)
{
    return stage->is_asked && stage->n_finished * YS_WHOLE_STAGE >= billionths * stage->n_tasks;
}

static bool earlier_have_come(const Staged *staged, const Stage *stage, int64_t billionths)
{
    for (int i = 0; i < stage->spec.n_after; i++)
        if (!has_come(&staged->stages[stage->spec.after[i]], billionths))
            return false;
    return true;
}

/* ---- Tasks ---- */

static YsTime duration_of(const YsMaster *master, YsContainer *container)
{
    const Staged *staged = master->state;
    int index = ys_container_info(container).request_id;
    return ys_task_duration(master->job, &staged->stages[index].spec, index,
                            ys_container_tag(container)->task);
}

static void start_task(YsMaster *master, YsContainer *container)
{
    ys_master_exit_task_at(master, container,
                           ys_master_now(master) + duration_of(master, container));
}

static void start_idle_tasks(YsMaster *master, int index)
{
    for (YsContainer *container = ys_app_next_container(master->app, NULL); container;
         container = ys_app_next_container(master->app, container))
        if (ys_container_info(container).request_id == index && !ys_container_tag(container)->exit)
            start_task(master, container);
}

/* A new container takes the lowest-numbered task that lacks one. */
static void allocated(YsMaster *master, YsContainer *container)
{
    Staged *staged = master->state;
    Stage *stage = &staged->stages[ys_container_info(container).request_id];
    ys_master_count_waits(master, stage->waiting_since, 1, true);
    if (master->is_refused)
        return;
    if (stage->lost.length > 0) {
        ys_container_tag(container)->task = (int32_t)ys_heap_least(&stage->lost);
        ys_heap_pop(&stage->lost);
    } else {
        ys_container_tag(container)->task = stage->next_task++;
    }
    if (earlier_have_come(staged, stage, YS_WHOLE_STAGE))
        start_task(master, container);
    else
        stage->has_idle_tasks = true;
}

static void completed(YsMaster *master, YsContainer *container, bool was_lost)
{
    Staged *staged = master->state;
    Stage *stage = &staged->stages[ys_container_info(container).request_id];
    if (was_lost) {
        ys_heap_push(&stage->lost, ys_container_tag(container)->task, NULL);
        stage->must_send = true;
    } else {
        stage->n_finished++;
        staged->finished.n_tasks++;
        staged->finished.time += (double)duration_of(master, container);
    }
}

/* ---- Stages ---- */

/* The stage then counts as having had only the tasks that are left. */
static void withdraw(YsMaster *master, Stage *stage)
{
    ys_master_count_waits(master, stage->request ? stage->waiting_since : ys_master_now(master),
                          n_waiting(stage), false);
    stage->withdraw_at = YS_NEVER;
    stage->must_send |= n_waiting(stage) > 0;
    stage->n_tasks -= n_waiting(stage);
    stage->next_task = stage->spec.tasks;
    ys_heap_clear(&stage->lost);
}

/* Takes each step that is due: to be ready, to be asked for, to withdraw. Returns when the next is.
 */
static YsTime advance(YsMaster *master, Stage *stage)
{
    YsTime now = ys_master_now(master);
    if (stage->ask_at == YS_NEVER && earlier_have_come(master->state, stage, stage->spec.slowstart))
        stage->ask_at = now + stage->spec.delay;
    if (!stage->is_asked && stage->ask_at <= now) {
        stage->is_asked = true;
        stage->must_send = stage->n_tasks > 0;
        if (stage->spec.withdraw != YS_NEVER)
            stage->withdraw_at = now + stage->spec.withdraw;
    }
    if (stage->withdraw_at <= now)
        withdraw(master, stage);
    return stage->is_asked ? stage->withdraw_at : stage->ask_at;
}

/* The stage's number is its allocation request id, so stages may share a priority. */
static YsAsk ask_of(YsMaster *master, Stage *stage, int index)
{
    if (!stage->request)
        stage->request = ys_request_new(master->app, stage->spec.priority, index);
    if (ys_request_outstanding(stage->request) == 0)
        stage->waiting_since = ys_master_now(master);
    stage->must_send = false;
    return (YsAsk){stage->request, stage->spec.size, stage->spec.label, n_waiting(stage)};
}

/* All the changed requests go in one call. */
static void react(YsMaster *master)
{
    Staged *staged = master->state;
    YsTime next = YS_NEVER;
    int n_asks = 0;
    bool has_finished = true;
    for (int i = 0; i < staged->n_stages; i++) {
        Stage *stage = &staged->stages[i];
        YsTime due = advance(master, stage);
        next = MIN(next, due);
        if (stage->must_send)
            staged->asks[n_asks++] = ask_of(master, stage, i);
        if (stage->has_idle_tasks && earlier_have_come(staged, stage, YS_WHOLE_STAGE)) {
            stage->has_idle_tasks = false;
            start_idle_tasks(master, i);
        }
        has_finished &= has_come(stage, YS_WHOLE_STAGE);
    }
    if (n_asks > 0)
        ys_master_ask(master, staged->asks, n_asks);
    if (has_finished)
        ys_master_finish_at(master, ys_master_now(master));
    else if (next != YS_NEVER)
        ys_master_wake_at(master, next);
}

static void start(YsMaster *master)
{
    Staged *staged = master->state;
    staged->n_stages = ys_job_n_stages(master->job);
    staged->stages = g_new(Stage, staged->n_stages);
    staged->asks = g_new(YsAsk, staged->n_stages);
    for (int i = 0; i < staged->n_stages; i++) {
        YsStage spec = ys_job_stage(master->job, i);
        staged->stages[i] =
            (Stage){spec, .n_tasks = spec.tasks, .ask_at = YS_NEVER, .withdraw_at = YS_NEVER};
    }
    react(master);
}

static void stop(YsMaster *master)
{
    Staged *staged = master->state;
    for (Stage *stage = staged->stages; stage < staged->stages + staged->n_stages; stage++) {
        if (stage->request)
            ys_master_count_waits(master, stage->waiting_since,
                                  ys_request_outstanding(stage->request), false);
        ys_heap_clear(&stage->lost);
    }
    g_free(staged->stages);
    g_free(staged->asks);
}

static YsFinishedWork finished_work(const YsMaster *master)
{
    return ((const Staged *)master->state)->finished;
}

const YsMasterKind ys_staged_master = {sizeof(Staged), start, allocated,    completed,
                                       react,          stop,  finished_work};
