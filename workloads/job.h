/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One application, as a workload describes it. */
#pragma once

#include "base/submission.h"
#include "workloads/random.h"

typedef struct YsDistribution YsDistribution; /* see distribution.h */

typedef enum {
    YS_JOB_BATCH,   /* each task runs for `duration`; the AM exits after the last */
    YS_JOB_SESSION, /* the AM exits `duration` after registering, and holds its tasks until then */
} YsJobKind;

/* Equal tasks that an ApplicationMaster asks for together. */
typedef struct {
    const char *name;
    const int32_t *after; /* the indexes of the earlier stages that it waits for */
    int32_t n_after;
    int64_t slowstart; /* it is asked for once each of those has finished this many billionths */
    YsTime delay;      /* from then until it is asked for */
    YsTime withdraw; /* from then until the tasks without a container are cancelled; or YS_NEVER */
    int32_t tasks;
    int32_t priority; /* of its request; lower goes first */
    YsResource size;
    const char *label;       /* NULL takes the application's */
    const YsTime *durations; /* of tasks 0, 1, ..., repeated from the start if there are too few */
    int32_t n_durations;
    const YsDistribution *drawn_duration; /* in place of `durations`, unless it is NULL */
} YsStage;

#define YS_WHOLE_STAGE INT64_C(1000000000)

/* The work of an application that has stages. Many jobs may share one. */
typedef struct {
    const YsStage *stages;
    int32_t n_stages;
} YsPlan;

/* One row of a trace: a submission, and how its client and its ApplicationMaster behave. */
typedef struct {
    YsSubmission submission;
    YsTime submit;
    YsTime startup; /* from the AM's allocation to its registration */
    YsTime duration;
    YsTime patience; /* YS_NEVER if the client waits for ever */
    YsResource task;
    int32_t tasks;
    YsJobKind kind;
    int32_t stream; /* index among the workload's streams; a trace counts as one */
    /* Tells a retry, a child or a loop's round from the others, in whatever run it is made. It is 0
     * for a job of a schedule or a trace, which its time tells apart. */
    uint32_t identity;

    /* With either of these, the AM exits once every stage has finished. With a plan, `tasks` is the
     * sum over its stages, `task` their largest size, and `duration` about its time when nothing
     * holds it. */
    const YsPlan *plan;
    const YsDistribution *task_duration; /* its `tasks` are one stage, each with a draw of this */
    YsKey key;                           /* for such draws */
} YsJob;

/* 0 for a job whose tasks are all alike. */
static inline int ys_job_n_stages(const YsJob *job)
{
    return job->plan ? job->plan->n_stages : job->task_duration != NULL;
}

YsStage ys_job_stage(const YsJob *job, int index);

/* The same in every attempt, and in every run with the same seed. */
YsTime ys_task_duration(const YsJob *job, const YsStage *stage, int index, int task);
