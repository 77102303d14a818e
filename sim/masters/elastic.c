/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ApplicationMaster of a job whose containers are known, but not the tasks in them. Each stage
 * wants a number of containers, and takes its duration if it has them all. An elastic job, such as
 * Spark's, takes twice as long with half of them. A gang, such as Flink's, waits for them all. */
#include <math.h>

#include "base/bounds.h"
#include "sim/masters/demand.h"
#include "sim/masters/kinds.h"

typedef struct {
    YsDemand containers;
    int stage;
    int width;      /* the containers that the stage wants */
    double left;    /* of the stage, in milliseconds at full pace */
    YsTime updated; /* when `left` was right */
} Elastic;

static int n_stages(const YsJob *job)
{
    return job->plan ? job->plan->n_stages : 1;
}

static void begin_stage(const YsJob *job, Elastic *elastic, int index)
{
    elastic->stage = index;
    elastic->width = 0;
    if (index == n_stages(job))
        return;
    const YsStage *stage = job->plan ? &job->plan->stages[index] : NULL;
    elastic->width = stage ? stage->tasks : job->tasks;
    elastic->left = (double)(stage ? ys_task_duration(job, stage, index, 0) : job->duration);
}

static double pace(const YsMaster *master)
{
    const Elastic *elastic = master->state;
    if (elastic->containers.n_held >= elastic->width)
        return 1;
    bool needs_all = master->job->master == YS_MASTER_GANG;
    return needs_all ? 0 : (double)elastic->containers.n_held / elastic->width;
}

/* To be called before the pace changes. */
static void work_until_now(YsMaster *master)
{
    Elastic *elastic = master->state;
    YsTime now = ys_master_now(master);
    elastic->left -= pace(master) * (double)(now - elastic->updated);
    elastic->updated = now;
}

static void react(YsMaster *master)
{
    Elastic *elastic = master->state;
    const YsJob *job = master->job;
    if (elastic->stage == n_stages(job))
        return;
    work_until_now(master);
    while (elastic->stage < n_stages(job) && elastic->left < 0.5 && pace(master) > 0)
        begin_stage(job, elastic, elastic->stage + 1);
    ys_demand_hold(master, &elastic->containers, elastic->width);
    YsTime now = ys_master_now(master);
    if (elastic->stage == n_stages(job))
        ys_master_finish_at(master, now);
    else if (pace(master) > 0 && !master->is_refused)
        ys_master_wake_at(
            master, now + llround(CLAMP(elastic->left / pace(master), 1, (double)YS_LONGEST_TIME)));
}

static void start(YsMaster *master)
{
    Elastic *elastic = master->state;
    elastic->containers = ys_demand_new(master, 1, 0, master->job->task);
    elastic->updated = ys_master_now(master);
    begin_stage(master->job, elastic, 0);
    react(master);
}

static void allocated(YsMaster *master, G_GNUC_UNUSED YsContainer *container)
{
    work_until_now(master);
    ys_demand_receive(master, &((Elastic *)master->state)->containers);
}

static void completed(YsMaster *master, G_GNUC_UNUSED YsContainer *container,
                      G_GNUC_UNUSED bool was_lost)
{
    work_until_now(master);
    ((Elastic *)master->state)->containers.n_held--;
}

static void stop(YsMaster *master)
{
    ys_demand_close(master, &((Elastic *)master->state)->containers);
}

/* Its work is all in the containers that it still holds. */
static YsFinishedWork finished_work(G_GNUC_UNUSED const YsMaster *master)
{
    return (YsFinishedWork){0};
}

const YsMasterKind ys_elastic_master = {sizeof(Elastic), start, allocated,    completed,
                                        react,           stop,  finished_work};
