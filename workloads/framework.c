/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The presets for the frameworks, and Spark's memory overhead. */
#include "workloads/framework.h"

#include "base/text/suggest.h"

enum {
    USUAL_TASKS = 2 /* of spark.executor.instances, and of mapreduce.job.maps */
};

/* The sizes are each framework's defaults, which but for Spark's are those of whole containers. Tez
 * and Flink are taken to start as quickly as Spark. */
static const YsFramework FRAMEWORKS[] = {
    {"spark-cluster", YS_JOB_SESSION, YS_MASTER_ELASTIC, YS_STREAM_STAGES, 1024, 1024,
     YS_SPARK_STARTUP, YS_SPARK_LINGER, .adds_overhead = true, .drives_in_am = true},
    {"spark-client", YS_JOB_SESSION, YS_MASTER_ELASTIC, YS_STREAM_STAGES, 512, 1024,
     YS_SPARK_STARTUP, YS_SPARK_LINGER, .adds_overhead = true},
    {"mapreduce", YS_JOB_BATCH, YS_MASTER_PLAIN, YS_STREAM_MAPS, YS_MAPREDUCE_AM_MB, 1024,
     YS_MAPREDUCE_STARTUP, YS_MAPREDUCE_LINGER, .drives_in_am = true},
    {"tez", YS_JOB_SESSION, YS_MASTER_ELASTIC, YS_STREAM_STAGES, 1024, 1024, YS_SPARK_STARTUP,
     .drives_in_am = true, .is_dynamic = true},
    {"flink", YS_JOB_SESSION, YS_MASTER_GANG, 0, 1600, 1728, YS_SPARK_STARTUP,
     .drives_in_am = true},
};

static bool check_no_framework_keys(const YsStreamSpec *spec, GError **error)
{
    for (int key = YS_STREAM_DRIVER_MEMORY; key <= YS_STREAM_IDLE_TIMEOUT; key++) {
        if (spec->values[key] && key != YS_STREAM_TASK_DURATION && key != YS_STREAM_LINGER)
            return ys_fail(error, spec->values[key]->origin,
                           "%s needs a framework. Add framework=spark-cluster, spark-client, "
                           "mapreduce, tez or flink",
                           spec->values[key]->key);
    }
    return true;
}

bool ys_framework_read(const YsStreamSpec *spec, const YsFramework **framework, GError **error)
{
    const YsSetting *setting = spec->values[YS_STREAM_FRAMEWORK];
    *framework = NULL;
    if (!setting)
        return check_no_framework_keys(spec, error);
    const char *names[G_N_ELEMENTS(FRAMEWORKS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMEWORKS); i++)
        names[i] = FRAMEWORKS[i].name;
    int chosen = ys_choose(setting->key, setting->value, names, setting->origin, error);
    *framework = chosen >= 0 ? &FRAMEWORKS[chosen] : NULL;
    return chosen >= 0;
}

int64_t ys_with_spark_overhead(int64_t heap)
{
    return MIN(heap + MAX(heap / 10, YS_LEAST_SPARK_OVERHEAD), INT32_MAX);
}

/* A tenth of the heap is an eleventh of the whole. */
int64_t ys_spark_overhead_within(int64_t container)
{
    return MAX(container / 11, YS_LEAST_SPARK_OVERHEAD);
}

void ys_framework_set_defaults(const YsFramework *framework, YsJob *job)
{
    job->kind = framework->kind;
    job->submission.am.memory = framework->am_heap;
    job->task.memory = framework->task_heap;
    job->tasks = USUAL_TASKS;
    job->startup = framework->startup;
    job->linger = framework->linger;
}

int ys_framework_overhead_key(const YsFramework *framework, YsField field)
{
    if (field == YS_FIELD_AM_MB)
        return framework->drives_in_am ? YS_STREAM_DRIVER_OVERHEAD : 0;
    return field == YS_FIELD_TASK_MB ? YS_STREAM_EXECUTOR_OVERHEAD : 0;
}

int ys_framework_key_for(const YsFramework *framework, YsField field)
{
    switch (field) {
    case YS_FIELD_AM_MB:
        return framework->drives_in_am ? YS_STREAM_DRIVER_MEMORY : (int)field;
    case YS_FIELD_TASKS:
        return YS_STREAM_EXECUTORS;
    case YS_FIELD_TASK_MB:
        return YS_STREAM_EXECUTOR_MEMORY;
    case YS_FIELD_TASK_VCORES:
        return YS_STREAM_EXECUTOR_CORES;
    default:
        return (int)field;
    }
}
