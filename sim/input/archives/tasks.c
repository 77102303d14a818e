/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/archives/tasks.h"

#include <math.h>

bool ys_is_in_range(YsField field, double value)
{
    const YsFieldInfo *info = ys_field_info(field);
    return value >= info->least && value <= info->most;
}

static const char *find_fault(const YsTaskMix *mix, YsTaskGroup group)
{
    if (group.count < 0 || !ys_is_in_range(YS_FIELD_TASKS, mix->count + group.count))
        return "the number of tasks is invalid or too great";
    if (!ys_is_in_range(YS_FIELD_DURATION, group.duration))
        return "a task's duration is missing or out of range";
    if (group.memory < 1 || !ys_is_in_range(YS_FIELD_TASK_MB, group.memory) ||
        !ys_is_in_range(YS_FIELD_TASK_VCORES, group.vcores))
        return "a task's size is out of range";
    return NULL;
}

static bool is_larger(YsTaskGroup a, YsTaskGroup b)
{
    return a.memory != b.memory ? a.memory > b.memory : a.vcores > b.vcores;
}

static bool are_alike(YsTaskGroup a, YsTaskGroup b)
{
    return a.duration == b.duration && a.memory == b.memory && a.vcores == b.vcores;
}

void ys_task_mix_add(YsTaskMix *mix, YsTaskGroup group)
{
    group.count = round(group.count);
    group.memory = ceil(group.memory);
    group.vcores = round(group.vcores);
    if (mix->fault || group.count == 0)
        return;
    mix->fault = find_fault(mix, group);
    if (mix->fault)
        return;
    if (mix->count > 0 && !are_alike(group, mix->largest))
        mix->differ = true;
    if (is_larger(group, mix->largest))
        mix->largest = group;
    mix->count += group.count;
    mix->memory_time += group.count * group.memory * group.duration;
}

/* A size that was really asked for: the scheduler would round a mean up, and so add load. */
static void set_tasks(const YsTaskMix *mix, YsJob *job)
{
    job->task = (YsResource){.memory = (int64_t)mix->largest.memory,
                             .vcores = (int64_t)mix->largest.vcores};
    job->tasks = (int32_t)mix->count;
    job->duration = llround(mix->memory_time / (mix->count * mix->largest.memory));
}

void ys_task_mix_submit(const YsTaskMix *mix, YsRow row, double submit, double span,
                        YsHistory *history, int line)
{
    bool lasts_for_span = mix->count == 0 || row.job.kind == YS_JOB_SESSION;
    const char *fault = mix->fault;
    if (!fault && !ys_is_in_range(YS_FIELD_SUBMIT, submit))
        fault = "the submit time is missing or out of range";
    if (!fault && lasts_for_span && !ys_is_in_range(YS_FIELD_DURATION, span))
        fault = "the job's duration is missing or out of range";
    if (fault) {
        ys_history_skip(history, fault, line);
        return;
    }
    if (mix->count > 0)
        set_tasks(mix, &row.job);
    if (lasts_for_span)
        row.job.duration = llround(span);
    if (mix->differ)
        ys_history_assume(history, NULL,
                          "a job's tasks are all asked for at once, with the size of the largest "
                          "and the one duration that keeps their memory-time");
    row.job.submit = llround(submit);
    ys_history_add(history, &row, line);
}

void ys_assume_am_size(YsHistory *history)
{
    ys_history_assume(history, "am_memory", "an AM of unknown size is taken to be 1g");
}

void ys_assume_task_size(YsHistory *history)
{
    ys_history_assume(history, "task_memory", "a task of unknown size is taken to be 1g");
}
