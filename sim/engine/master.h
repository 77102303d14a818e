/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an ApplicationMaster (AM) is to the engine, and all that it may know of the engine. Each
 * kind of AM is a file in sim/masters/ that fills in the table of callbacks. */
#pragma once

#include "model/scheduler.h"
#include "workloads/job.h"

/* The AM of one attempt, from when it has registered. */
typedef struct {
    const YsJob *job;
    YsApp *app;
    bool is_refused; /* Hadoop refused a request: it asks for nothing more, and exits at once */
    void *state;     /* the kind's own: `state_size` bytes, all zeroes at the start */
} YsMaster;

/* The tasks that an attempt has finished, and their container time: what its loss would cost. */
typedef struct {
    int64_t n_tasks;
    double time;
} YsFinishedWork;

/* The scheduler is in mid-step during `allocated` and `completed`, so they may only note what
 * happened and plan exits. Asking waits for `react`, as does ys_container_release(), by which an AM
 * gives a container back without hearing of it again. */
typedef struct {
    size_t state_size;
    void (*start)(YsMaster *master);
    void (*allocated)(YsMaster *master, YsContainer *container);
    void (*completed)(YsMaster *master, YsContainer *container, bool was_lost);
    void (*react)(YsMaster *master); /* after a step with news for it, and when it is woken */
    void (*stop)(YsMaster *master);  /* its attempt ends, however that comes about */
    YsFinishedWork (*finished_work)(const YsMaster *master);
} YsMasterKind;

/* The kind that runs this job. */
const YsMasterKind *ys_master_kind(const YsJob *job);

/* Whether its AM exits by the clock and keeps its containers until then, or after its last task. */
static inline bool ys_job_holds_its_tasks(const YsJob *job)
{
    return ys_job_n_stages(job) == 0 && (job->tasks == 0 || job->kind == YS_JOB_SESSION);
}

/* ---- What the engine does for an AM ---- */

YsTime ys_master_now(const YsMaster *master);

/* Sends changed requests. If Hadoop refuses them, the application fails. */
void ys_master_ask(YsMaster *master, const YsAsk *asks, int n_asks);

/* The container exits by itself at `time`, unless it is to exit sooner already. */
void ys_master_exit_task_at(YsMaster *master, YsContainer *container, YsTime time);

/* Has `react` called at `time`, which is later than now, in place of any earlier wish. */
void ys_master_wake_at(YsMaster *master, YsTime time);

/* The AM's own work ends at `time`. It exits when it has lingered, unless it has launched a child
 * and waits for it. */
void ys_master_finish_at(YsMaster *master, YsTime time);

/* Counts tasks that have waited for a container since `asked`, and now have one or never will. */
void ys_master_count_waits(YsMaster *master, YsTime asked, int n_tasks, bool are_served);
