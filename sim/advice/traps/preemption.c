/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keys of preemption within a queue that do nothing as the others stand. */
#include "sim/advice/traps/survey.h"

#define ID "idle-preemption"
#define ENABLED YS_WITHIN_QUEUE_PREFIX "enabled"
#define CONSERVATIVE YS_WITHIN_QUEUE_PREFIX "conservative-drf"
#define MONITOR "yarn.resourcemanager.scheduler.monitor.enable"
#define EXEMPTION "intra-queue-preemption.disable_preemption"

static bool is_true(const YsSetting *setting)
{
    g_autofree char *value = setting ? g_strstrip(g_strdup(setting->value)) : NULL;
    return value && g_ascii_strcasecmp(value, "true") == 0;
}

static void report(const YsSurvey *survey, const YsQueueSpec *spec, const char *key,
                   const char *why, const char *fix)
{
    YsFinding finding = ys_survey_finding(survey, ID, spec, key);
    finding.fix = fix;
    ys_findings_addf(survey->findings, finding, "nothing is preempted within %s: %s",
                     spec ? spec->path : "a queue", why);
}

/* Distributions write these keys whether or not the feature is on, so each is only a note. */
static void search_tuning(const YsSurvey *survey)
{
    g_autoptr(GPtrArray) all = ys_settings_list(survey->config->settings, YS_WITHIN_QUEUE_PREFIX);
    for (guint i = 0; i < all->len; i++) {
        const YsSetting *setting = all->pdata[i];
        YsFinding finding = ys_warning_about(ID, setting, "Set " ENABLED " to true");
        finding.severity = YS_SEVERITY_NOTE;
        if (!g_str_equal(setting->key, ENABLED))
            ys_findings_addf(survey->findings, finding,
                             "it has no effect, since preemption within a queue is off");
    }
}

/* Unless priority comes first, no task is taken from a user who would then be within the user
 * limit. */
static bool may_have_victims(const YsConfig *config, const YsQueueSpec *spec)
{
    bool is_by_priority = config->preemption.within.puts_priority_first &&
                          (config->max_priority > 0 || spec->order != YS_ORDER_FIFO);
    return ys_spec_creates_queues(spec) ||
           (ys_spec_is_leaf(spec) &&
            (spec->user_limit_percent < 100 || spec->user_weights || is_by_priority));
}

static void search_queues(const YsSurvey *survey)
{
    bool has_victims = false;
    for (guint i = 0; i < survey->config->queues->len; i++) {
        const YsQueueSpec *spec = ys_config_queue(survey->config, i);
        const char *key = ys_survey_key(survey, spec, EXEMPTION);
        const YsSetting *exemption = ys_settings_get(survey->config->settings, key);
        has_victims |= may_have_victims(survey->config, spec);
        if (exemption && !is_true(exemption) && ys_spec_is_leaf(spec) && !spec->is_preemptable)
            report(survey, spec, key, "disable_preemption exempts it from both kinds",
                   ys_survey_text(survey, "Set %s to false",
                                  ys_survey_key(survey, spec, "disable_preemption")));
    }
    if (!has_victims)
        report(survey, NULL, ENABLED,
               "every leaf has a minimum-user-limit-percent of 100, so hardly any user is over the "
               "user limit, and no priority comes before it",
               "Lower minimum-user-limit-percent where users are to share a queue, or use "
               "priorities with the preemption-order-policy priority_first");
}

void ys_find_idle_preemption(const YsSurvey *survey)
{
    const YsPreemptionSpec *spec = &survey->config->preemption;
    if (!is_true(ys_settings_get(survey->config->settings, ENABLED)))
        search_tuning(survey);
    else if (!spec->is_enabled || spec->spares_all_queues)
        report(survey, NULL, ENABLED, "that is the work of the preemption monitor, which is off",
               "Set " MONITOR " to true, in yarn-site.xml alone");
    else if (spec->within.max_allowable_limit <= 0)
        report(survey, NULL, YS_WITHIN_QUEUE_PREFIX "max-allowable-limit",
               "a round may take no part of it",
               "Set " YS_WITHIN_QUEUE_PREFIX "max-allowable-limit to 0.2");
    else if (spec->within.needs_every_resource && survey->config->cluster.resources.count > 0)
        report(survey, NULL, ENABLED,
               "with conservative-drf, it takes tasks that use every custom resource on both sides",
               "Set " CONSERVATIVE " to false. Hadoop 3.1 has no such key");
    else
        search_queues(survey);
}
