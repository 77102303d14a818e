/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plain ApplicationMaster. It asks for its equal tasks at once, and again for those that it
 * loses. It exits after the last of them or, in a session, when its time is up. */
#include "sim/masters/kinds.h"

typedef struct {
    YsRequest *request; /* NULL without tasks */
    YsTime asked;
    int n_unfinished;
    int n_running;
    bool must_ask;
} Plain;

static void react(YsMaster *master)
{
    Plain *plain = master->state;
    if (plain->must_ask) {
        plain->must_ask = false;
        if (ys_request_outstanding(plain->request) == 0)
            plain->asked = ys_master_now(master);
        YsAsk ask = {plain->request, master->job->task, NULL,
                     plain->n_unfinished - plain->n_running};
        ys_master_ask(master, &ask, 1);
    } else if (plain->n_unfinished == 0 && !ys_job_holds_its_tasks(master->job)) {
        ys_master_finish_at(master, ys_master_now(master));
    }
}

static void start(YsMaster *master)
{
    Plain *plain = master->state;
    const YsJob *job = master->job;
    if (ys_job_holds_its_tasks(job))
        ys_master_finish_at(master, ys_master_now(master) + job->duration);
    if (job->tasks == 0)
        return;
    *plain =
        (Plain){ys_request_new(master->app, 1, 0), .n_unfinished = job->tasks, .must_ask = true};
    react(master);
}

static void allocated(YsMaster *master, YsContainer *container)
{
    Plain *plain = master->state;
    plain->n_running++;
    ys_master_count_waits(master, plain->asked, 1, true);
    if (!ys_job_holds_its_tasks(master->job) && !master->is_refused)
        ys_master_exit_task_at(master, container, ys_master_now(master) + master->job->duration);
}

static void completed(YsMaster *master, G_GNUC_UNUSED YsContainer *container, bool was_lost)
{
    Plain *plain = master->state;
    plain->n_running--;
    plain->n_unfinished -= !was_lost;
    plain->must_ask |= was_lost;
}

static void stop(YsMaster *master)
{
    const Plain *plain = master->state;
    if (plain->request)
        ys_master_count_waits(master, plain->asked, ys_request_outstanding(plain->request), false);
}

static YsFinishedWork finished_work(const YsMaster *master)
{
    int n_tasks = master->job->tasks - ((const Plain *)master->state)->n_unfinished;
    return (YsFinishedWork){n_tasks, (double)n_tasks * (double)master->job->duration};
}

const YsMasterKind ys_plain_master = {sizeof(Plain), start, allocated,    completed,
                                      react,         stop,  finished_work};
