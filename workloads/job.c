/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "workloads/job.h"

#include "workloads/distribution.h"

#include <math.h>

/* The keys of its tasks count from 0. */
static YsStage draw_stage(const YsJob *job, int index)
{
    YsStage stage = job->plan->stages[index];
    YsKey key = ys_key_derive(job->key, (uint64_t)index);
    if (stage.drawn_tasks)
        stage.tasks =
            (int32_t)ys_distribution_draw(stage.drawn_tasks, ys_key_derive(key, UINT32_MAX));
    if (stage.drawn_memory)
        stage.size.memory =
            (int64_t)ys_distribution_draw(stage.drawn_memory, ys_key_derive(key, UINT32_MAX - 1));
    return stage;
}

YsStage ys_job_stage(const YsJob *job, int index)
{
    if (job->plan)
        return draw_stage(job, index);
    return (YsStage){.name = "tasks",
                     .slowstart = YS_WHOLE_STAGE,
                     .withdraw = YS_NEVER,
                     .tasks = job->tasks,
                     .priority = 1,
                     .size = job->task,
                     .drawn_duration = job->task_duration};
}

YsTime ys_task_duration(const YsJob *job, const YsStage *stage, int index, int task)
{
    if (!stage->drawn_duration)
        return stage->n_durations > 0 ? stage->durations[task % stage->n_durations] : 0;
    YsKey key = ys_key_derive(ys_key_derive(job->key, (uint64_t)index), (uint64_t)task);
    return llround(ys_distribution_draw(stage->drawn_duration, key));
}
