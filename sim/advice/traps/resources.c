/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Custom resources, such as GPUs, that no node has, or of which a leaf has no share. */
#include "sim/advice/traps/survey.h"
#include "sim/advice/wording.h"

void ys_find_resources_on_no_node(const YsSurvey *survey)
{
    const YsCustomResources *resources = &survey->config->cluster.resources;
    YsResource total = ys_cluster_info(survey->scheduler).total;
    for (int i = 0; survey->has_nodes && i < resources->count; i++) {
        if (total.value[YS_FIRST_CUSTOM + i] > 0)
            continue;
        YsFinding finding =
            ys_survey_finding(survey, "resource-on-no-node", NULL, "yarn.resource-types");
        finding.fix = ys_survey_text(survey, "Give the nodes that have it a column or key %s",
                                     resources->names[i]);
        ys_findings_addf(
            survey->findings, finding,
            "%s is declared, but no node has any: every request for it is refused as too large",
            resources->names[i]);
    }
}

static void report_omission(const YsSurvey *survey, const YsQueueInfo *queue, const char *name)
{
    const char *key = ys_survey_partition_key(survey, queue, "capacity");
    YsFinding finding = ys_survey_finding(survey, "resource-omitted", queue->spec, key);
    finding.fix = ys_survey_text(survey, "Add %s=N to the brackets of %s, with 0 if none is meant",
                                 name, key);
    ys_findings_addf(
        survey->findings, finding,
        "the capacity of %s on %s is an amount that leaves out %s, so it is guaranteed none",
        queue->spec->path, ys_survey_place(survey, queue), name);
}

static void report_rounding(const YsSurvey *survey, const YsQueueInfo *queue, const char *name,
                            int resource)
{
    bool is_capped = queue->max.value[resource] == 0;
    const char *key =
        ys_survey_partition_key(survey, queue, is_capped ? "maximum-capacity" : "capacity");
    YsFinding finding = ys_survey_finding(survey, "resource-rounded-away", queue->spec, key);
    g_autofree char *total = ys_describe_amount(name, queue->total.value[resource]);
    finding.severity = is_capped ? YS_SEVERITY_WARNING : YS_SEVERITY_NOTE;
    finding.fix = ys_survey_text(survey, "If its applications need %s, raise %s",
                                 ys_resource_noun(name), key);
    ys_findings_addf(survey->findings, finding,
                     "the %s of %s rounds down to none of the %s of %s: with the first that it "
                     "takes, it is over its share",
                     is_capped ? "maximum capacity" : "capacity", queue->spec->path, total,
                     ys_survey_place(survey, queue));
}

static void search_partition(const YsSurvey *survey, const YsQueueInfo *queue)
{
    const YsCustomResources *resources = &survey->config->cluster.resources;
    const YsSetting *capacity = ys_configured(queue)->capacity.setting;
    for (int i = 0; i < resources->count; i++) {
        int resource = YS_FIRST_CUSTOM + i;
        if (survey->has_nodes && queue->total.value[resource] == 0)
            continue;
        if (queue->spec->is_absolute && capacity && !strstr(capacity->value, resources->names[i]))
            report_omission(survey, queue, resources->names[i]);
        else if (survey->has_nodes && !queue->spec->is_absolute && queue->min.value[resource] == 0)
            report_rounding(survey, queue, resources->names[i], resource);
    }
}

void ys_find_no_resource_share(const YsSurvey *survey, const YsQueueSpec *leaf)
{
    const YsConfig *config = survey->config;
    for (int i = 0; config->cluster.resources.count > 0 && i < config->n_partitions; i++) {
        YsQueueInfo queue = ys_queue_info(survey->scheduler, leaf, i);
        if (ys_configured(&queue)->is_accessible && queue.min.memory > 0)
            search_partition(survey, &queue);
    }
}
