/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The presets for Spark and MapReduce, and Spark's memory overhead. */
#include "workloads/framework.h"

#include "base/text/suggest.h"

/* The defaults of spark.driver.memory, spark.yarn.am.memory, spark.executor.memory and
 * spark.executor.instances; of yarn.app.mapreduce.am.resource.mb, mapreduce.map.memory.mb and
 * mapreduce.job.maps. MapReduce's sizes are those of whole containers. */
static const YsFramework FRAMEWORKS[] = {
    {"spark-cluster", YS_JOB_SESSION, 1024, 1024, 2, .adds_overhead = true, .drives_in_am = true},
    {"spark-client", YS_JOB_SESSION, 512, 1024, 2, .adds_overhead = true, .drives_in_am = false},
    {"mapreduce", YS_JOB_BATCH, 1536, 1024, 2, .adds_overhead = false, .drives_in_am = true},
};

static bool check_no_framework_keys(const YsStreamSpec *spec, GError **error)
{
    for (int key = YS_STREAM_DRIVER_MEMORY; key <= YS_STREAM_EXECUTOR_CORES; key++) {
        if (spec->values[key])
            return ys_fail(error, spec->values[key]->origin,
                           "%s needs a framework. Add framework=spark-cluster, spark-client or "
                           "mapreduce",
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

static int64_t container_for(const YsFramework *framework, int64_t heap)
{
    return framework->adds_overhead ? ys_with_spark_overhead(heap) : heap;
}

void ys_framework_set_defaults(const YsFramework *framework, YsJob *job)
{
    job->kind = framework->kind;
    job->submission.am.memory = container_for(framework, framework->am_heap);
    job->task.memory = container_for(framework, framework->task_heap);
    job->tasks = framework->tasks;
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
