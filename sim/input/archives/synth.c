/* SPDX-License-Identifier: GPL-3.0-or-later */
/* SYNTH, in which Hadoop's Scheduler Load Simulator describes jobs by their distributions. */
#include <gsl/gsl_cdf.h>
#include <math.h>

#include "sim/input/archives/archives.h"
#include "workloads/random.h"

/* Random choices. The same key always gives the same one. */

/* Without a name, the list holds the weights themselves. */
static double weight_at(const json_t *list, size_t index, const char *name)
{
    const json_t *item = json_array_get(list, index);
    return name ? ys_member_number(item, name, 1) : ys_value_number(item, NAN);
}

/* One of the objects of `list`, in proportion to their member `weight_name`, which is 1 where it is
 * missing. Returns its index, or SIZE_MAX if a weight is invalid or none is positive. */
static size_t pick_index(const json_t *list, const char *weight_name, YsKey key)
{
    double total = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        double weight = weight_at(list, i, weight_name);
        total += weight >= 0 ? weight : (double)NAN;
    }
    double target = total * ys_key_uniform(key);
    double sum = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        sum += weight_at(list, i, weight_name);
        if (sum > target)
            return i;
    }
    return SIZE_MAX;
}

static double standard_normal(YsKey key)
{
    return gsl_cdf_ugaussian_Pinv(ys_key_uniform(key));
}

/* A lognormal value with this mean and standard deviation; NaN if there is no such distribution. */
static double draw_lognormal(double mean, double deviation, YsKey key)
{
    if (!(mean >= 0 && deviation >= 0))
        return NAN;
    if (mean == 0)
        return 0;
    double variance = log1p(pow(deviation / mean, 2));
    return mean * exp(sqrt(variance) * standard_normal(key) - variance / 2);
}

static double draw_discrete(const json_t *values, const json_t *weights, YsKey key)
{
    size_t count = json_array_size(values);
    if (count == 0 || (weights && json_array_size(weights) != count))
        return NAN;
    size_t index = weights ? pick_index(weights, NULL, key) : key % count;
    return ys_value_number(json_array_get(values, index), NAN);
}

/* A value of {val}, {val, std, dist} or {discrete, weights}; `fallback` if `distribution` is NULL,
 * and NaN if it is invalid. */
static double draw_value(const json_t *distribution, double fallback, YsKey key)
{
    if (!json_is_object(distribution))
        return ys_value_number(distribution, fallback);
    const json_t *values = json_object_get(distribution, "discrete");
    if (values)
        return draw_discrete(values, json_object_get(distribution, "weights"), key);
    double mean = ys_member_number(distribution, "val", NAN);
    double deviation = ys_member_number(distribution, "std", 0);
    const char *name = ys_member_text(distribution, "dist", "LOGNORM");
    if (g_ascii_strcasecmp(name, "NORM") == 0 && deviation >= 0) {
        double value = mean + deviation * standard_normal(key);
        return value < 0 ? 0 : value;
    }
    return g_ascii_strcasecmp(name, "LOGNORM") == 0 ? draw_lognormal(mean, deviation, key)
                                                    : (double)NAN;
}

/* Jobs */

/* Only the mean time of a job's tasks counts, so a sample of them does for a wide job. */
#define MOST_TIMES_DRAWN 16
/* The simulator's own floor. */
#define LEAST_MEMORY 1024

static const char BAD_DISTRIBUTION[] =
    "the number of tasks, their time or their size has no valid distribution, such as "
    "a val, a std and a dist of NORM or LOGNORM";

/* The branches of a job's key. Each kind of task has one, from DRAW_TASKS on. */
enum {
    DRAW_WORKLOAD,
    DRAW_CLASS,
    DRAW_PERIOD,
    DRAW_MOMENT,
    DRAW_DURATION,
    DRAW_TASKS
};

typedef enum {
    TASK_COUNT,
    TASK_TIME,
    TASK_MEMORY,
    TASK_VCORES,
    N_TRAITS
} Trait;

/* The keys of a class's `tasks`, and the stems of the flat keys that older files have instead. */
static const char *const TASK_KEYS[N_TRAITS] = {"count", "time", "max_memory", "max_vcores"};
static const char *const FLAT_STEMS[][N_TRAITS] = {
    {"mtasks", "mtime", "map_max_memory", "map_max_vcores"},
    {"rtasks", "rtime", "reduce_max_memory", "reduce_max_vcores"},
};

typedef struct {
    const json_t *object;
    const char *const *stems; /* NULL unless the keys are flat */
} TaskKind;

static int match_synth(const char *text)
{
    bool is_synth =
        ys_objects_have_key(text, "job_classes") ||
        (ys_objects_have_key(text, "num_jobs") && ys_objects_have_key(text, "workloads"));
    return is_synth ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

static double draw_flat(const json_t *class, const char *stem, YsKey key)
{
    g_autofree char *mean = g_strconcat(stem, "_avg", NULL);
    g_autofree char *deviation = g_strconcat(stem, "_stddev", NULL);
    return draw_lognormal(ys_member_number(class, mean, 0), ys_member_number(class, deviation, 0),
                          key);
}

static double draw_trait(TaskKind kind, Trait trait, YsKey key)
{
    key = ys_key_derive(key, trait);
    if (kind.stems)
        return draw_flat(kind.object, kind.stems[trait], key);
    bool is_required = trait == TASK_COUNT || trait == TASK_TIME;
    return draw_value(json_object_get(kind.object, TASK_KEYS[trait]), is_required ? (double)NAN : 0,
                      key);
}

/* Unlike fmax, this keeps a NaN. */
static double at_least(double least, double value)
{
    return value < least ? least : value;
}

static YsTaskGroup draw_group(TaskKind kind, YsKey key)
{
    YsTaskGroup group = {
        .count = round(draw_trait(kind, TASK_COUNT, key)),
        .memory = at_least(LEAST_MEMORY, round(draw_trait(kind, TASK_MEMORY, key))),
        .vcores = at_least(1, draw_trait(kind, TASK_VCORES, key)),
    };
    uint64_t drawn = (uint64_t)fmin(fmax(group.count, 1), MOST_TIMES_DRAWN);
    for (uint64_t i = 0; i < drawn; i++)
        group.duration += draw_trait(kind, TASK_TIME, ys_key_derive(key, N_TRAITS + i));
    group.duration *= YS_SECOND / (double)drawn;
    return group;
}

static YsTaskMix draw_tasks(const json_t *class, YsKey key)
{
    YsTaskMix mix = {0};
    const json_t *tasks = json_object_get(class, "tasks");
    size_t kinds = tasks ? json_array_size(tasks) : G_N_ELEMENTS(FLAT_STEMS);
    for (size_t i = 0; i < kinds; i++) {
        TaskKind kind = {tasks ? json_array_get(tasks, i) : class, tasks ? NULL : FLAT_STEMS[i]};
        YsTaskGroup group = draw_group(kind, ys_key_derive(key, DRAW_TASKS + i));
        ys_task_mix_add(&mix, group);
        if (mix.fault && isnan(group.count + group.duration + group.memory + group.vcores))
            mix.fault = BAD_DISTRIBUTION;
    }
    return mix;
}

static double draw_duration(const json_t *class, YsKey key)
{
    const json_t *distribution = json_object_get(class, "duration");
    key = ys_key_derive(key, DRAW_DURATION);
    return YS_SECOND *
           (distribution ? draw_value(distribution, NAN, key) : draw_flat(class, "dur", key));
}

/* Each period lasts until the next one starts; the last is a moment. NaN if there is none. */
static double draw_submit_time(const json_t *periods, YsKey key)
{
    size_t index = pick_index(periods, "weight", ys_key_derive(key, DRAW_PERIOD));
    if (index == SIZE_MAX)
        return NAN;
    double start = ys_member_number(json_array_get(periods, index), "time", NAN);
    double end = ys_member_number(json_array_get(periods, index + 1), "time", start);
    double share = ys_key_uniform(ys_key_derive(key, DRAW_MOMENT));
    return YS_SECOND * (start + floor(share * at_least(0, end - start)));
}

static const json_t *pick(const json_t *object, const char *list_name, const char *weight_name,
                          YsKey key)
{
    const json_t *list = json_object_get(object, list_name);
    return json_array_get(list, pick_index(list, weight_name, key));
}

static bool generate_job(const YsObjectReader *reader, const json_t *plan, YsKey key,
                         GError **error)
{
    const json_t *workload =
        pick(plan, "workloads", "workload_weight", ys_key_derive(key, DRAW_WORKLOAD));
    const json_t *class =
        pick(workload, "job_classes", "class_weight", ys_key_derive(key, DRAW_CLASS));
    if (!class)
        return ys_fail(error, reader->origin,
                       "there is nothing to choose from in %s. Give a list whose weights are "
                       "numbers, none negative and not all 0",
                       workload ? "job_classes" : "workloads");
    YsRow row = ys_row_default();
    row.user = ys_member_text(class, "user_name", "default");
    row.job.submission.queue = ys_member_text(workload, "queue_name", "default");
    row.job.submission.name = ys_member_text(class, "class_name", "app");
    if (g_ascii_strcasecmp(ys_member_text(class, "type", ""), "stream") == 0)
        row.job.kind = YS_JOB_SESSION;
    YsTaskMix mix = draw_tasks(class, key);
    double submit = draw_submit_time(json_object_get(workload, "time_distribution"), key);
    ys_task_mix_submit(&mix, row, submit, draw_duration(class, key), reader->history,
                       reader->origin.line);
    return true;
}

static bool read_plan(YsObjectReader *reader, const json_t *plan, GError **error)
{
    double jobs = ys_member_number(plan, "num_jobs", NAN);
    if (jobs != floor(jobs) || jobs < 0 ||
        jobs > (double)(YS_MOST_GENERATED_JOBS - reader->generated))
        return ys_fail(error, reader->origin,
                       "num_jobs is missing or out of range. Give a whole number from 0 to %d",
                       YS_MOST_GENERATED_JOBS);
    double seed = ys_member_number(plan, "rand_seed", 0);
    if (isnan(seed) || fabs(seed) > 0x1p63)
        return ys_fail(error, reader->origin, "rand_seed is invalid. Give a 64-bit whole number");
    reader->generated += (int64_t)jobs;
    ys_assume_am_size(reader->history);
    ys_history_assume(reader->history, NULL,
                      "the jobs are drawn from rand_seed, but are not those that Hadoop would "
                      "draw; task times are taken to be seconds and all containers guaranteed, and "
                      "num_nodes, reservations and deadlines are not used");
    YsKey root = ys_key_derive((YsKey)fabs(seed), seed < 0);
    for (uint64_t i = 0; i < (uint64_t)jobs; i++) {
        if (!generate_job(reader, plan, ys_key_derive(root, i), error))
            return false;
    }
    return true;
}

static bool read_synth(const YsInputFile *source, GError **error)
{
    return ys_objects_read(source, read_plan, error);
}

const YsInputFormat YS_SYNTH_INPUT = {.match = match_synth, .read = read_synth};
