/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/advice/traps/traps.h"

#include "sim/advice/traps/searches.h"

static void search_queue(const YsSurvey *survey, const YsQueue *queue)
{
    const YsQueueSpec *spec = queue->spec;
    ys_find_open_ancestor(survey, spec);
    ys_find_stopped_queue(survey, spec);
    /* The leaf of a reservable queue has no keys that a fix could name. */
    if (!ys_spec_is_leaf(spec) || spec->kind == YS_QUEUE_PLAN_LEAF || !spec->parent ||
        spec->stopped_by || spec->is_refused)
        return;
    ys_find_zero_max_apps(survey, queue);
    ys_find_am_percent_range(survey, queue);
    if (ys_survey_is_unsettled(survey, spec))
        return;
    ys_find_no_capacity(survey, queue);
    ys_find_one_am(survey, queue);
    ys_find_idle_user_limit(survey, queue);
}

/* Has each parent create a queue from its templates, and searches that like any other. The parents
 * go from the last to the first, since a new queue takes capacity from its siblings. */
static void search_templates(const YsSurvey *survey)
{
    const GPtrArray *queues = survey->scheduler->queues;
    for (guint i = survey->config->queues->len; i-- > 0;) {
        guint first_created = queues->len;
        ys_find_cannot_create(survey, ys_config_queue(survey->config, i));
        for (guint k = first_created; k < queues->len; k++)
            search_queue(survey, g_ptr_array_index(queues, k));
    }
}

void ys_traps_find(const YsScenario *scenario, YsFindings *findings)
{
    g_autoptr(YsSurvey) survey = ys_survey_new(scenario, findings);
    if (!survey)
        return;
    ys_find_zero_system_apps(survey);
    ys_find_mappings_to_stopped(survey);
    for (guint i = 0; i < survey->scheduler->queues->len; i++)
        search_queue(survey, g_ptr_array_index(survey->scheduler->queues, i));
    search_templates(survey);
    ys_find_acls_off(survey);
}
