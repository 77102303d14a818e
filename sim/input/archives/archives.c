/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the formats of published workloads share: mixes of tasks, JSON objects back to back, and
 * columns. */
#include "sim/input/archives/archives.h"

#include <math.h>
#include <string.h>

#include "base/text/split.h"
#include "sim/input/opening.h"

/* Mixes of tasks */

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

/* Objects */

/* The objects stand back to back, or in a list if a tool has saved them again. */
#define JOINTS " \t\n[],"

bool ys_objects_have_key(const char *text, const char *key)
{
    if (text[strspn(text, JOINTS)] != '{')
        return false;
    g_autofree char *quoted = g_strdup_printf("\"%s\"", key);
    return ys_opening_has(text, quoted);
}

static const char *advance(const char *text, size_t length, YsOrigin *origin)
{
    for (size_t i = 0; i < length; i++)
        origin->line += text[i] == '\n';
    return text + length;
}

bool ys_objects_read(const YsInputFile *source, YsReadObject *read_object, GError **error)
{
    g_autoptr(YsHistory) history = ys_history_new(source);
    YsObjectReader reader = {.history = history, .origin = {source->name, 1}};
    const char *text = source->text;
    const char *end = text + strlen(text);
    while ((text = advance(text, strspn(text, JOINTS), &reader.origin)) < end) {
        json_error_t problem;
        json_auto_t *object = json_loadb(
            text, (size_t)(end - text), JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &problem);
        if (!object)
            return ys_fail(error,
                           (YsOrigin){source->name, reader.origin.line + MAX(problem.line, 1) - 1},
                           "is not valid JSON: %s. Repair the object, or remove it", problem.text);
        if (!read_object(&reader, object, error))
            return false;
        text = advance(text, (size_t)problem.position, &reader.origin);
    }
    return ys_history_finish(history, error);
}

/* Columns */

#define LONGEST_SAMPLE 1024

size_t ys_columns_split(char *line, const char *separators, char **cells, size_t most)
{
    size_t count = 0;
    for (line += strspn(line, separators); *line && count < most;
         line += strspn(line, separators)) {
        cells[count++] = line;
        line += strcspn(line, separators);
        if (*line)
            *line++ = '\0';
    }
    return count;
}

char *ys_columns_first_row(const char *text, const char *comment_mark)
{
    text = ys_skip_comments(text, comment_mark);
    return g_strndup(text, MIN(strcspn(text, "\n"), LONGEST_SAMPLE));
}
