/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A history as it was recorded, and turning its mean memory into a number of tasks. */
#include "sim/scenario/replay/recording.h"

#include <math.h>

enum {
    NEGLIGIBLE_MB = 100
};

static void clear_assumption(void *data)
{
    g_free(((YsAssumption *)data)->text);
}

YsPast *ys_past_new(const char *path)
{
    YsPast *past = g_atomic_rc_box_new(YsPast);
    *past = (YsPast){ys_trace_new(path), YS_NEVER, g_array_new(FALSE, FALSE, sizeof(YsEvidence)),
                     g_array_new(FALSE, FALSE, sizeof(YsAssumption))};
    g_array_set_clear_func(past->assumptions, clear_assumption);
    return past;
}

YsPast *ys_past_ref(YsPast *past)
{
    return past ? g_atomic_rc_box_acquire(past) : NULL;
}

static void clear_past(void *data)
{
    YsPast *past = data;
    ys_trace_unref(past->trace);
    g_array_unref(past->evidence);
    g_array_unref(past->assumptions);
}

void ys_past_unref(YsPast *past)
{
    if (past)
        g_atomic_rc_box_release_full(past, clear_past);
}

static int earliest_first(const void *one, const void *other)
{
    YsTime left = ((const YsEvidence *)one)->submit;
    YsTime right = ((const YsEvidence *)other)->submit;
    return (left > right) - (left < right);
}

void ys_past_finish(YsPast *past, YsTime epoch)
{
    /* Both sorts are stable, so the rows and their evidence stay side by side. */
    ys_trace_finish(past->trace);
    g_array_sort(past->evidence, earliest_first);
    if (past->evidence->len == 0)
        return;
    YsTime start = ys_past_evidence(past, 0)->submit;
    ys_trace_move(past->trace, -start);
    past->date = epoch == YS_NEVER ? YS_NEVER : epoch + start;
}

/* `owed` is in megabyte-milliseconds. A job that is within NEGLIGIBLE_MB of a whole number of tasks
 * gets that number, since the history then plainly tells how many it had. */
int32_t ys_tasks_to_hold(const YsJob *job, int32_t mean_mb, double *owed)
{
    double size = (double)MAX(job->task.memory, 1);
    double exact = (double)MAX(mean_mb - job->submission.am.memory, 0) / size;
    double per_task = size * (double)job->duration;
    double tasks = round(exact);
    if (fabs(tasks - exact) * size > NEGLIGIBLE_MB && per_task > 0)
        tasks = CLAMP(round(exact + *owed / per_task), floor(exact), ceil(exact));
    *owed += (exact - tasks) * per_task;
    return (int32_t)MIN(tasks, ys_field_info(YS_FIELD_TASKS)->most);
}
