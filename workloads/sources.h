/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The inside of a workload, for the code that makes its arrivals. */
#pragma once

#include "workloads/stream.h"
#include "workloads/workload.h"

/* A stream or a trace. */
typedef struct {
    char *name;       /* unique in the workload; the source's random numbers are keyed by it */
    YsStream *stream; /* NULL for a trace */
    const YsTrace *trace;
    YsBoundTrace *rows;
} YsJobSource;

struct YsWorkload {
    YsNames *names;
    YsJobSource *sources;
    int n_sources;
    double load;
    double expected_submissions;
    double expected_tasks; /* but for those of children and retries */
    YsTime end;
    bool is_random;
    bool has_retries;
    bool has_launchers;
    bool has_stages;
};
