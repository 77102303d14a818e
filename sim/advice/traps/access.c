/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Traps in who may submit: ACLs that keep nobody out, and stopped queues that keep everyone out. */
#include "sim/advice/traps/survey.h"

#define ENABLE "yarn.acl.enable"
#define SUBMIT "acl_submit_applications"
#define ADMINISTER "acl_administer_queue"

static bool restricts(const YsAcl *acl)
{
    return acl->setting && !acl->admits_all;
}

static const YsSetting *restriction_of(const YsQueueSpec *spec)
{
    if (restricts(&spec->submit_acl))
        return spec->submit_acl.setting;
    if (restricts(&spec->administer_acl))
        return spec->administer_acl.setting;
    if (spec->priority_grants)
        return g_array_index(spec->priority_grants, YsPriorityGrant, 0).acl.setting;
    return NULL;
}

static bool has_site_file(const YsSettings *settings)
{
    g_autoptr(GPtrArray) all = ys_settings_list_definitions(settings);
    for (guint i = 0; i < all->len; i++)
        if (((const YsSetting *)g_ptr_array_index(all, i))->layer == YS_LAYER_SITE)
            return true;
    return false;
}

static const char *why_off(const YsSettings *settings)
{
    if (ys_settings_get_site(settings, ENABLE))
        return ENABLE " is not true";
    if (has_site_file(settings))
        return ENABLE " is off by default, and yarn-site.xml does not set it";
    return ENABLE " is off by default, unless it is set in yarn-site.xml, which was not given";
}

void ys_find_acls_off(const YsSurvey *survey)
{
    const YsConfig *config = survey->config;
    const YsQueueSpec *first = NULL;
    int count = 0;
    for (guint i = 0; !config->acls_enabled && i < ys_cluster_info(survey->scheduler).n_queues;
         i++) {
        const YsQueueSpec *spec = ys_scheduler_queue(survey->scheduler, i);
        if (restriction_of(spec) && count++ == 0)
            first = spec;
    }
    if (!first)
        return;
    const YsSetting *enable = ys_settings_get_site(config->settings, ENABLE);
    YsFinding finding = ys_survey_finding(survey, "acls-off", first, ENABLE);
    finding.origin = (enable ? enable : restriction_of(first))->origin;
    finding.fix = "Set " ENABLE " to true in yarn-site.xml";
    const char *others =
        count > 1 ? ys_survey_text(survey, " and %d more queue%s", count - 1, count > 2 ? "s" : "")
                  : "";
    ys_findings_addf(survey->findings, finding, "the ACLs of %s%s keep nobody out: %s", first->path,
                     others, why_off(config->settings));
}

/* The ACL that lets a user whom no list names submit to the queue. */
static YsVerdict judge_stranger(const YsQueueSpec *spec)
{
    const char *const groups[] = {"", NULL};
    return ys_judge_acl(spec, &(YsUser){.name = "", .groups = groups});
}

static const char *fix_by_closing(const YsSurvey *survey, const YsQueueSpec *spec, bool submit_too)
{
    g_autoptr(GString) fix = g_string_new("");
    for (; spec; spec = spec->parent) {
        if (submit_too && spec->submit_acl.admits_all)
            ys_fix_set(fix, ys_survey_key(survey, spec, SUBMIT), " ");
        if (spec->administer_acl.admits_all)
            ys_fix_set(fix, ys_survey_key(survey, spec, ADMINISTER), " ");
    }
    return ys_survey_text(
        survey, "%s. One space means nobody; a queue that is for everyone then needs its own *",
        fix->str);
}

static void report_open(const YsSurvey *survey, const YsQueueSpec *spec, bool is_about_submitting,
                        const YsQueueSpec *open, const char *name)
{
    bool by_submit = g_str_equal(name, SUBMIT);
    const YsSetting *opening = (by_submit ? open->submit_acl : open->administer_acl).setting;
    YsFinding finding =
        ys_survey_finding(survey, "acl-open-ancestor", spec, ys_survey_key(survey, open, name));
    finding.origin = (opening ? opening : restriction_of(spec))->origin;
    finding.fix = fix_by_closing(survey, spec, is_about_submitting);
    ys_findings_addf(survey->findings, finding,
                     "everyone may %s %s in spite of its %s: the %s of %s is *%s, and %s",
                     is_about_submitting ? "submit to" : "administer", spec->path,
                     is_about_submitting ? SUBMIT : ADMINISTER, name, open->path,
                     opening ? "" : " by default",
                     is_about_submitting && !by_submit
                         ? "whoever may administer a queue may submit to it and to all below it"
                         : "a right on a queue holds for all below it");
}

void ys_find_open_ancestor(const YsSurvey *survey, const YsQueueSpec *spec)
{
    if (restricts(&spec->submit_acl)) {
        YsVerdict verdict = judge_stranger(spec);
        if (verdict.passed)
            report_open(survey, spec, true, verdict.at, verdict.key);
        return;
    }
    if (!restricts(&spec->administer_acl))
        return;
    const YsQueueSpec *open = spec->parent;
    while (open && !open->administer_acl.admits_all)
        open = open->parent;
    if (open)
        report_open(survey, spec, false, open, ADMINISTER);
}

static const char *fix_by_starting(const YsSurvey *survey, const YsQueueSpec *spec)
{
    g_autoptr(GString) fix = g_string_new("");
    for (; spec && spec->stopped_by; spec = spec->parent)
        if (spec->stopped_by == spec)
            ys_fix_set(fix, ys_survey_key(survey, spec, "state"), "RUNNING");
    return ys_survey_text(survey, "%s if the queue is meant to take work", fix->str);
}

void ys_find_stopped_queue(const YsSurvey *survey, const YsQueueSpec *spec)
{
    if (spec->stopped_by != spec || (spec->parent && spec->parent->stopped_by))
        return;
    YsFinding finding =
        ys_survey_finding(survey, "queue-stopped", spec, ys_survey_key(survey, spec, "state"));
    finding.severity = YS_SEVERITY_NOTE;
    finding.fix = fix_by_starting(survey, spec);
    ys_findings_addf(survey->findings, finding,
                     "%s is stopped, so every submission to it%s is rejected", spec->path,
                     ys_spec_is_leaf(spec) ? "" : " or below it");
}

void ys_find_mappings_to_stopped(const YsSurvey *survey)
{
    const GArray *rules = survey->config->mappings.rules;
    for (guint i = 0; rules && i < rules->len; i++) {
        const YsRule *rule = &g_array_index(rules, YsRule, i);
        if (rule->action != YS_ACTION_PLACE)
            continue;
        const YsQueueSpec *target = ys_directory_find(survey->config->directory, rule->target);
        if (!target || !target->stopped_by)
            continue;
        YsFinding finding =
            ys_survey_finding(survey, "mapping-to-stopped", target, rule->setting->key);
        finding.fix = fix_by_starting(survey, target);
        ys_findings_addf(survey->findings, finding,
                         "a mapping sends submissions to %s, which is stopped and rejects them",
                         target->path);
    }
}
