/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The job files of Hadoop's Scheduler Load Simulator. */
#include <math.h>

#include "sim/input/archives/archives.h"

static int match_sls(const char *text)
{
    bool is_sls =
        ys_objects_have_key(text, "job.start.ms") || ys_objects_have_key(text, "job.tasks");
    return is_sls ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

static double task_duration(const json_t *task)
{
    double span = ys_member_number(task, "container.end.ms", NAN) -
                  ys_member_number(task, "container.start.ms", NAN);
    return ys_member_number(task, "container.duration.ms",
                            ys_member_number(task, "duration.ms", span));
}

static YsTaskMix read_tasks(const json_t *tasks, YsHistory *history)
{
    YsTaskMix mix = {0};
    if (tasks && !json_is_array(tasks))
        mix.fault = "job.tasks is not a list";
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        if (!json_object_get(task, "container.memory-mb"))
            ys_assume_task_size(history);
        if (g_str_equal(ys_member_text(task, "container.execution.type", ""), "OPPORTUNISTIC"))
            ys_history_assume(history, NULL, "opportunistic containers are taken to be guaranteed");
        YsTaskGroup group = {
            .count = ys_member_number(task, "count", 1),
            .duration = task_duration(task),
            .memory = ys_member_number(task, "container.memory-mb", YS_ASSUMED_MEMORY),
            .vcores = ys_member_number(task, "container.vcores", 1),
        };
        ys_task_mix_add(&mix, group);
    }
    return mix;
}

static bool read_am(const json_t *job, YsHistory *history, YsResource *am)
{
    if (!json_object_get(job, "am.memory-mb"))
        ys_assume_am_size(history);
    double memory = ys_member_number(job, "am.memory-mb", YS_ASSUMED_MEMORY);
    double vcores = ys_member_number(job, "am.vcores", 1);
    if (!ys_is_in_range(YS_FIELD_AM_MB, memory) || !ys_is_in_range(YS_FIELD_AM_VCORES, vcores))
        return false;
    *am = (YsResource){.memory = llround(memory), .vcores = llround(vcores)};
    return true;
}

static YsRow describe(const json_t *job)
{
    YsRow row = ys_row_default();
    YsSubmission *submission = &row.job.submission;
    row.user = ys_member_text(job, "job.user", "default");
    submission->queue = ys_member_text(job, "job.queue.name", submission->queue);
    submission->name = ys_member_text(job, "job.id", submission->name);
    submission->label = ys_member_text(job, "job.label.expression", NULL);
    const char *type = ys_member_text(job, "am.type", ys_member_text(job, "yarn.sls.am.type", ""));
    if (g_ascii_strcasecmp(type, "stream") == 0)
        row.job.kind = YS_JOB_SESSION;
    return row;
}

static void add_copies(YsObjectReader *reader, const json_t *job, int64_t copies)
{
    YsRow row = describe(job);
    YsTaskMix mix = read_tasks(json_object_get(job, "job.tasks"), reader->history);
    if (!read_am(job, reader->history, &row.job.submission.am))
        mix.fault = "the AM's size is out of range";
    double start = ys_member_number(job, "job.start.ms", NAN);
    double span = ys_member_number(job, "job.end.ms", NAN) - start;
    for (int64_t i = 0; i < copies; i++)
        ys_task_mix_submit(&mix, row, start, span, reader->history, reader->origin.line);
}

static bool read_object(YsObjectReader *reader, const json_t *object, GError **error)
{
    if (json_object_get(object, "num.nodes") || json_object_get(object, "num.racks")) {
        ys_history_assume(reader->history, NULL, "num.nodes gives no sizes, and makes no nodes");
        if (!json_object_get(object, "job.start.ms") && !json_object_get(object, "job.tasks"))
            return true;
    }
    double copies = ys_member_number(object, "job.count", 1);
    if (isnan(copies) || copies < 1) {
        ys_history_skip(reader->history, "job.count is not 1 or more", reader->origin.line);
        return true;
    }
    if (copies - 1 > (double)(YS_MOST_GENERATED_JOBS - reader->generated))
        return ys_fail(error, reader->origin,
                       "job.count asks for more than %d copies in all. Lower it, or describe the "
                       "load as a stream",
                       YS_MOST_GENERATED_JOBS);
    reader->generated += (int64_t)copies - 1;
    add_copies(reader, object, (int64_t)copies);
    return true;
}

static bool read_sls(const YsInputFile *source, GError **error)
{
    return ys_objects_read(source, read_object, error);
}

const YsInputFormat YS_SLS_INPUT = {.match = match_sls, .read = read_sls};
