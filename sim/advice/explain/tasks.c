/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The checks on an application's requests for tasks, stage by stage, and what preemption took. */
#include "base/text/units.h"
#include "sim/advice/explain/steps.h"
#include "sim/advice/wording.h"

enum {
    MOST_STAGES_SHOWN = 12
};

/* ---- Requests ---- */

static YsStep label_step(const YsSubject *subject, const YsApp *app, const char *label)
{
    YsJob tasks = *subject->job; /* as if it had been submitted with this label */
    tasks.submission.am_label = NULL;
    tasks.submission.label = label ? label : tasks.submission.label;
    YsSubject of_tasks = *subject;
    of_tasks.job = &tasks;
    YsVerdict verdict = ys_judge_task_label(app, label);
    YsStep step = ys_step_of(&of_tasks, &verdict);
    step.name = "task label";
    step.cause.partition = ys_say(subject, "%s", ys_label_of(verdict.leaf, tasks.submission.label));
    return step;
}

/* Whether the step is what made the application fail; without nodes, whether it would. A request
 * that was never made has refused nothing. */
static bool is_fatal(const YsSubject *subject, const YsStep *step, const YsCause *reason)
{
    return step->result == YS_STEP_REFUSED &&
           (!subject->knows_nodes || (reason && reason->limit == step->cause.limit));
}

bool ys_note_task_label(YsStory *story, const YsSubject *subject, const YsApp *app,
                        const YsCause *reason)
{
    if (!subject->job->submission.am_label)
        return false;
    YsStep step = label_step(subject, app, NULL);
    bool refuses = is_fatal(subject, &step, reason);
    if (refuses)
        story->label = step.cause.partition;
    if (refuses || step.result == YS_STEP_PASSED)
        g_array_append_val(story->steps, step);
    return refuses;
}

/* "10 tasks, asked for once 80% of map has finished; they start when all of it has." */
static const char *say_course(const YsSubject *subject, const YsStage *stage)
{
    const char *tasks = ys_say_taken(subject, ys_describe_count(stage->tasks, "task"));
    const char *delay =
        stage->delay > 0
            ? ys_say(subject, "%s after", ys_say_taken(subject, ys_format_time(stage->delay)))
            : "once";
    if (stage->n_after == 0)
        return ys_say(subject, "%s, asked for %s the AM has registered.", tasks, delay);
    g_autoptr(GString) earlier = g_string_new(NULL);
    for (int i = 0; i < stage->n_after; i++)
        g_string_append_printf(earlier, "%s%s", i > 0 ? " and " : "",
                               subject->job->plan->stages[stage->after[i]].name);
    if (stage->slowstart == YS_WHOLE_STAGE)
        return ys_say(subject, "%s, asked for %s all of %s has finished.", tasks, delay,
                      earlier->str);
    return ys_say(
        subject,
        "%s, asked for %s %s of %s has finished; they hold their containers idle until all has.",
        tasks, delay, ys_say_percent(subject, (float)stage->slowstart / (float)YS_WHOLE_STAGE),
        earlier->str);
}

/* One step for both checks: the first that fails, or else the size with a word on the label. */
static YsStep stage_step(const YsSubject *subject, const YsApp *app, const YsStage *stage)
{
    YsResource granted;
    YsVerdict verdict = ys_judge_task_size(app, stage->size, stage->label, &granted);
    YsStep step = ys_step_of_size(subject, &verdict, granted);
    YsStep label = label_step(subject, app, stage->label);
    if (label.result == YS_STEP_REFUSED &&
        (verdict.passed || label.cause.limit == YS_LIMIT_LABELS_DISABLED))
        step = label;
    else if (verdict.passed && *label.cause.partition)
        step.detail = ys_say(subject, "%s %s", step.detail, label.detail);
    step.stage = ys_say(subject, "%s", stage->name);
    step.name = ys_say(subject, "stage %s", stage->name);
    step.detail = ys_say(subject, "%s %s", say_course(subject, stage), step.detail);
    return step;
}

bool ys_note_stages(YsStory *story, const YsSubject *subject, const YsApp *app,
                    const YsCause *reason)
{
    const YsPlan *plan = subject->job->plan;
    int n_passed = 0;
    for (const YsStage *stage = plan->stages; stage < plan->stages + plan->n_stages; stage++) {
        if (stage->tasks == 0)
            continue;
        YsStep step = stage_step(subject, app, stage);
        if (is_fatal(subject, &step, reason)) {
            story->label = step.cause.partition;
            g_array_append_val(story->steps, step);
            return true;
        }
        if (step.result == YS_STEP_PASSED && n_passed++ < MOST_STAGES_SHOWN)
            g_array_append_val(story->steps, step);
    }
    if (n_passed > MOST_STAGES_SHOWN) {
        YsStep rest =
            ys_plain_step(subject, "further stages", story->queue,
                          ys_say(subject, "%d more pass too.", n_passed - MOST_STAGES_SHOWN));
        g_array_append_val(story->steps, rest);
    }
    return false;
}

/* ---- Preemption ---- */

static const char *tell_within_queue(const YsSubject *subject, const YsQueueSpec *leaf,
                                     YsStep *step)
{
    ys_step_add_key(step, ys_say_key(subject, leaf, YS_DEFAULT_PARTITION,
                                     "intra-queue-preemption.disable_preemption"));
    ys_step_add_key(step,
                    ys_say_key(subject, leaf, YS_DEFAULT_PARTITION, "minimum-user-limit-percent"));
    ys_step_add_key(step, YS_WITHIN_QUEUE_PREFIX "preemption-order-policy");
    return subject->config->preemption.within.puts_priority_first
               ? "to applications of a higher priority, or of users below their limit"
               : "to users below their limit, or to the same user's applications of a higher "
                 "priority";
}

void ys_note_losses(YsStory *story, const YsSubject *subject, const YsQueueSpec *leaf)
{
    const YsLosses *losses = &story->losses;
    if (losses->count == 0)
        return;
    YsStep step = ys_plain_step(
        subject, "preemption", story->queue,
        ys_say(subject, "It loses %s, the first at %s.",
               ys_say_taken(subject, ys_describe_count((double)losses->count, "container")),
               ys_say_taken(subject, ys_format_time(losses->first))));
    step.result = YS_STEP_KILLED;
    if (losses->within_queue > 0)
        step.detail =
            ys_say(subject, "%s Within %s, %" G_GINT64_FORMAT " went %s.", step.detail, leaf->path,
                   losses->within_queue, tell_within_queue(subject, leaf, &step));
    if (losses->within_queue < losses->count) {
        step.detail = ys_say(subject,
                             "%s As %s was over its capacity, %" G_GINT64_FORMAT
                             " went to queues below theirs.",
                             step.detail, leaf->path, losses->count - losses->within_queue);
        ys_step_add_key(&step,
                        ys_say_key(subject, leaf, YS_DEFAULT_PARTITION, "disable_preemption"));
    }
    g_array_append_val(story->steps, step);
}
