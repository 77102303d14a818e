/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One application, as a workload describes it. */
#pragma once

#include "base/submission.h"

typedef enum {
    YS_JOB_BATCH,   /* each task runs for `duration`; the AM exits after the last */
    YS_JOB_SESSION, /* the AM exits `duration` after registering, and holds its tasks until then */
} YsJobKind;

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
} YsJob;
