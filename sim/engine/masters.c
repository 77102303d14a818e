/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/engine/masters.h"

#include "model/admission/admission.h"
#include "model/attempts.h"
#include "model/holds.h"
#include "sim/engine/clients.h"
#include "sim/engine/reactions.h"
#include "sim/engine/records.h"

void ys_master_finish_at(YsEngine *engine, YsRun *run, YsTime time)
{
    if (G_UNLIKELY(run->try) && run->try->child)
        run->try->work_ends = time;
    else
        ys_container_exit_at(engine, run->am, time);
}

void ys_master_give_up_tasks(YsEngine *engine, YsRun *run)
{
    if (run->app.tasks.outstanding > 0 && ys_run_is_counted(engine, run))
        ys_tally_task_wait(run->cell, engine->scheduler->now - run->asked,
                           run->app.tasks.outstanding, false);
}

static void ask_for_missing_tasks(YsEngine *engine, YsRun *run)
{
    if (run->app.tasks.outstanding == 0)
        run->asked = engine->scheduler->now;
    const YsVerdict *refusal = ys_admit_tasks(&run->app, &run->job.submission, run->job.task,
                                              run->n_unfinished - run->n_running);
    if (refusal) {
        run->refusal = refusal;
        ys_container_exit_at(engine, run->am, engine->scheduler->now);
    } else {
        ys_attempt_hear_from_am(&run->app);
    }
}

static void register_master(YsEngine *engine, YsRun *run)
{
    run->is_registered = true;
    run->n_unfinished = run->job.tasks;
    if (G_UNLIKELY(run->try))
        ys_client_see_registration(engine, run);
    if (ys_master_holds_its_tasks(run))
        ys_master_finish_at(engine, run, engine->scheduler->now + run->job.duration);
    if (run->n_unfinished > 0)
        ask_for_missing_tasks(engine, run);
}

void ys_step_register(YsEngine *engine, YsRun *run)
{
    register_master(engine, run);
    ys_attempt_hear_from_am(&run->app);
}

static void launch(YsEngine *engine, YsRun *run)
{
    YsTime now = engine->scheduler->now;
    run->is_launched = true;
    if (run->started == YS_NEVER) {
        run->started = now;
        run->am_held_by = ys_longest_hold(&run->app);
        run->am_held = ys_total_hold(&run->app);
        ys_timer_cancel(run, YS_PHASE_PATIENCE);
    }
    if (run->job.startup == 0)
        register_master(engine, run);
    else
        ys_timer_set(engine, run, YS_PHASE_REGISTER, now + run->job.startup);
}

static void poll(YsEngine *engine, YsRun *run)
{
    ys_attempt_hear_from_am(&run->app);
    if (run->has_finished_tasks && run->n_unfinished == 0)
        ys_master_finish_at(engine, run, engine->scheduler->now);
    if (run->has_lost_tasks)
        ask_for_missing_tasks(engine, run);
    run->has_finished_tasks = run->has_lost_tasks = false;
}

void ys_masters_react(YsEngine *engine)
{
    YsBatch *runs = &engine->with_news;
    for (int i = 0; i < runs->length; i++) {
        YsRun *run = runs->items[i];
        run->has_news = false;
        if (run->has_exited)
            ys_run_end(engine, run, run->refusal ? YS_OUTCOME_FAILED : YS_OUTCOME_FINISHED);
        else if (run->is_registered)
            poll(engine, run);
        else if (run->am && !run->is_launched)
            launch(engine, run);
    }
    runs->length = 0;
    ys_engine_expect(engine, engine->scheduler->now);
}
