/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What Spark and MapReduce ask of YARN, given the settings that their users know. */
#pragma once

#include "workloads/stream_keys.h"

enum {
    YS_LEAST_SPARK_OVERHEAD = 384, /* megabytes */
    YS_MAPREDUCE_AM_MB = 1536,
};

/* How long AMs took to register, and tasks to be ready in their containers, on a live cluster (see
 * results/accuracy.md). MapReduce's AM sleeps for five seconds before it stops. */
#define YS_SPARK_STARTUP (5 * YS_SECOND)
#define YS_SPARK_LAUNCH (5 * YS_SECOND)
#define YS_MAPREDUCE_STARTUP (7 * YS_SECOND)
#define YS_MAPREDUCE_LAUNCH YS_SECOND
#define YS_MAPREDUCE_LINGER (6 * YS_SECOND)

/* The frameworks' own defaults */
#define YS_USUAL_SLOW_START (YS_WHOLE_STAGE / 20)
#define YS_SPARK_EXECUTORS                                                                         \
    ((YsExecutors){.awaited = 80,                                                                  \
                   .longest_await = 30 * YS_SECOND,                                                \
                   .backlog_timeout = YS_SECOND,                                                   \
                   .idle_timeout = YS_MINUTE})

typedef struct {
    const char *name;
    YsJobKind kind;
    int64_t am_heap; /* defaults, in megabytes */
    int64_t task_heap;
    int32_t tasks;
    bool adds_overhead;
    bool drives_in_am; /* otherwise `driver_memory` is spent outside the cluster */
} YsFramework;

/* Gives NULL for a stream that names none. Fails on an unknown one, and on a framework's keys
 * without a framework. */
bool ys_framework_read(const YsStreamSpec *spec, const YsFramework **framework, GError **error);

void ys_framework_set_defaults(const YsFramework *framework, YsJob *job);

/* The stream key that sets this field where the field's own key is not given; else the field. */
int ys_framework_key_for(const YsFramework *framework, YsField field);

/* The container for a Spark process with this heap, and the overhead within such a container,
 * in megabytes. */
int64_t ys_with_spark_overhead(int64_t heap);
int64_t ys_spark_overhead_within(int64_t container);
