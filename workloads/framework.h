/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What Spark, MapReduce, Tez and Flink ask of YARN, given the settings that their users know. */
#pragma once

#include "workloads/stream_keys.h"

enum {
    YS_LEAST_SPARK_OVERHEAD = 384, /* megabytes */
    YS_MAPREDUCE_AM_MB = 1536,
};

/* How long AMs took to register, and tasks to be ready in their containers, on a live cluster (see
 * results/accuracy.md). MapReduce's AM sleeps for five seconds before it stops. */
#define YS_SPARK_STARTUP (5 * YS_SECOND)
#define YS_SPARK_LAUNCH (9 * YS_SECOND)
#define YS_SPARK_LINGER INT64_C(300)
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
#define YS_TEZ_EXECUTORS ((YsExecutors){.idle_timeout = 10 * YS_SECOND})

typedef struct {
    const char *name;
    YsJobKind kind;
    YsMasterName master; /* of a session without a plan */
    int planned_by;      /* the stream key that gives it a plan, or 0 */
    int64_t am_heap;     /* defaults, in megabytes */
    int64_t task_heap;
    YsTime startup;
    YsTime linger;
    bool adds_overhead;
    bool drives_in_am; /* otherwise `driver_memory` is spent outside the cluster */
    bool is_dynamic;   /* it always has stages, and keeps only the containers that they need */
} YsFramework;

/* Gives NULL for a stream that names none. Fails on an unknown one, and on a framework's keys
 * without a framework. */
bool ys_framework_read(const YsStreamSpec *spec, const YsFramework **framework, GError **error);

/* The sizes are still those of the heaps. */
void ys_framework_set_defaults(const YsFramework *framework, YsJob *job);

/* The stream key that gives the overhead on this field, or 0. */
int ys_framework_overhead_key(const YsFramework *framework, YsField field);

/* The stream key that sets this field where the field's own key is not given; else the field. */
int ys_framework_key_for(const YsFramework *framework, YsField field);

/* The container for a Spark process with this heap, and the overhead within such a container,
 * in megabytes. */
int64_t ys_with_spark_overhead(int64_t heap);
int64_t ys_spark_overhead_within(int64_t container);
