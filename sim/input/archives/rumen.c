/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The traces that Hadoop's Rumen makes of MapReduce's job history. It writes -1 for "unknown". */
#include <math.h>

#include "sim/input/archives/archives.h"

static int match_rumen(const char *text)
{
    bool is_rumen = ys_objects_have_key(text, "jobID") || ys_objects_have_key(text, "mapTasks");
    return is_rumen ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

/* NaN if it is unknown. */
static double time_to_finish(const json_t *object, const char *start_key)
{
    double start = ys_member_number(object, start_key, -1);
    double finish = ys_member_number(object, "finishTime", -1);
    return start >= 0 && finish >= start ? finish - start : (double)NAN;
}

static void add_attempt(YsTaskMix *mix, const json_t *attempt, double memory, YsHistory *history)
{
    double duration = time_to_finish(attempt, "startTime");
    if (isnan(duration)) {
        ys_history_assume(history, NULL,
                          "a task attempt without both its times is taken not to have run");
        return;
    }
    if (memory <= 0) {
        ys_assume_task_size(history);
        memory = YS_ASSUMED_MEMORY;
    }
    ys_task_mix_add(mix, (YsTaskGroup){1, duration, memory, 1});
}

/* Every attempt held a container, the failed and the speculative ones too. */
static void add_tasks(YsTaskMix *mix, const json_t *tasks, double memory, YsHistory *history)
{
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        const json_t *attempts = json_object_get(task, "attempts");
        if (json_array_size(attempts) == 0)
            add_attempt(mix, task, memory, history);
        for (size_t k = 0; k < json_array_size(attempts); k++)
            add_attempt(mix, json_array_get(attempts, k), memory, history);
    }
}

static bool read_job(YsObjectReader *reader, const json_t *job, G_GNUC_UNUSED GError **error)
{
    YsHistory *history = reader->history;
    YsRow row = ys_row_default();
    YsSubmission *submission = &row.job.submission;
    row.user = ys_member_text(job, "user", row.user);
    submission->queue = ys_member_text(job, "queue", submission->queue);
    submission->name = ys_member_text(job, "jobName", ys_member_text(job, "jobID", "app"));

    YsTaskMix mix = {0};
    add_tasks(&mix, json_object_get(job, "mapTasks"), ys_member_number(job, "jobMapMB", -1),
              history);
    add_tasks(&mix, json_object_get(job, "reduceTasks"), ys_member_number(job, "jobReduceMB", -1),
              history);
    ys_history_set_epoch(history, 0);
    ys_assume_am_size(history);
    ys_task_mix_submit(&mix, row, ys_member_number(job, "submitTime", NAN),
                       time_to_finish(job, "launchTime"), history, reader->origin.line);
    return true;
}

static bool read_rumen(const YsInputFile *source, GError **error)
{
    return ys_objects_read(source, read_job, error);
}

const YsInputFormat YS_RUMEN_INPUT = {.match = match_rumen, .read = read_rumen};
