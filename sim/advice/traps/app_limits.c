/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Queues and users that are limited to 0 applications. */
#include "model/queues/app_limits.h"
#include "base/text/units.h"
#include "sim/advice/traps/searches.h"

#define ID "zero-max-apps"
#define MAX_APPS "maximum-applications"
#define FACTOR "user-limit-factor"
#define PERCENT "minimum-user-limit-percent"

enum {
    SUGGESTED_MAX_APPS = 1000,
    SUGGESTED_FACTOR = 100, /* lets one user fill even a queue that is guaranteed 1% */
};

void ys_find_zero_system_apps(const YsSurvey *survey)
{
    if (survey->config->system_max_apps > 0)
        return;
    YsFinding finding = ys_survey_finding(survey, ID, NULL, YS_CAPACITY_PREFIX MAX_APPS);
    finding.severity = YS_SEVERITY_ERROR;
    finding.fix = "Set " YS_CAPACITY_PREFIX MAX_APPS " to 10000";
    ys_findings_addf(survey->findings, finding,
                     "the cluster takes no application, since its limit is %d",
                     survey->config->system_max_apps);
}

/* Tries each edit on a copy of the leaf, until a user may have an application. */
static const char *fix_limits(const YsSurvey *survey, const YsQueue *leaf)
{
    g_autoptr(GString) fix = g_string_new("");
    YsQueueSpec spec = *leaf->spec;
    YsQueue edited = *leaf;
    edited.spec = &spec;
    if (!(spec.user_limit_factor > 0) && !ys_has_unlimited_users(leaf)) {
        int factor = spec.user_limit_factor == -1 ? SUGGESTED_FACTOR : 1;
        spec.user_limit_factor = (float)factor;
        ys_fix_set(fix, ys_survey_key(survey, &spec, FACTOR), ys_survey_text(survey, "%d", factor));
    }
    if (!(spec.user_limit_percent > 0)) {
        spec.user_limit_percent = 1;
        ys_fix_set(fix, ys_survey_key(survey, &spec, PERCENT), "1");
    }
    while ((edited.max_apps <= 0 || ys_max_apps_per_user(&edited) <= 0) &&
           edited.max_apps < INT32_MAX / 10)
        edited.max_apps = MAX(MAX(edited.max_apps, 0) * 10, SUGGESTED_MAX_APPS);
    if (edited.max_apps != leaf->max_apps)
        ys_fix_set(fix, ys_survey_key(survey, &spec, MAX_APPS),
                   ys_survey_text(survey, "%d", edited.max_apps));
    return fix->len > 0 ? ys_survey_text(survey, "%s", fix->str) : "Raise " FACTOR;
}

static const YsShare *largest_share(const YsQueue *leaf)
{
    const YsShare *largest = &leaf->shares[YS_DEFAULT_PARTITION];
    for (int i = 1; i < leaf->scheduler->config->n_partitions; i++)
        if (leaf->shares[i].is_accessible && leaf->shares[i].absolute > largest->absolute)
            largest = &leaf->shares[i];
    return largest;
}

/* Why the queue's limit is 0. Only a queue that was given capacity is plainly meant to run. */
static const char *explain_queue(const YsSurvey *survey, const YsQueue *leaf, YsSeverity *severity)
{
    const YsShare *share = largest_share(leaf);
    const YsShare *unlabelled = &leaf->shares[YS_DEFAULT_PARTITION];
    if (leaf->spec->max_apps == 0)
        return "its " MAX_APPS " is 0";
    if (!(share->absolute > 0)) {
        if (ys_share_terms(unlabelled)->maximum.fraction == 0 && !leaf->spec->is_absolute)
            *severity = YS_SEVERITY_NOTE;
        return "the limit follows its capacity, which is 0";
    }
    *severity = YS_SEVERITY_ERROR;
    if (!survey->config->version->max_apps_from_best_label && !leaf->spec->is_absolute) {
        if (!(unlabelled->absolute > 0))
            return ys_survey_text(survey,
                                  "the limit follows its capacity on the default partition, which "
                                  "is 0, and its share of %s does not count",
                                  ys_survey_place(survey, share));
        share = unlabelled;
    }
    g_autofree char *percent = ys_format_percent((double)share->absolute);
    return ys_survey_text(survey,
                          "the limit follows its capacity (%s of %s) and is rounded down to 0",
                          percent, ys_survey_place(survey, share));
}

static YsFinding finding_from(const YsSurvey *survey, const YsQueue *leaf, const char *name)
{
    YsFinding finding =
        ys_survey_finding(survey, ID, leaf->spec, ys_survey_key(survey, leaf->spec, name));
    finding.fix = fix_limits(survey, leaf);
    return finding;
}

static void report_queue(const YsSurvey *survey, const YsQueue *leaf)
{
    YsFinding finding = finding_from(survey, leaf, MAX_APPS);
    const char *cause = explain_queue(survey, leaf, &finding.severity);
    ys_findings_addf(survey->findings, finding,
                     "%s is limited to 0 applications and rejects every submission: %s",
                     leaf->spec->path, cause);
}

static void report_users(const YsSurvey *survey, const YsQueue *leaf)
{
    const YsQueueSpec *spec = leaf->spec;
    YsFinding finding = finding_from(survey, leaf, ys_judge_user_apps(leaf, 0).key);
    finding.severity = YS_SEVERITY_ERROR;
    const char *cause =
        spec->user_limit_factor == -1
            ? "this version takes a " FACTOR " of -1 as a number, not as \"no limit\""
            : ys_survey_text(survey,
                             "%d for the queue x " PERCENT " %g%% x " FACTOR " %g is below 1",
                             leaf->max_apps, (double)spec->user_limit_percent,
                             (double)spec->user_limit_factor);
    ys_findings_addf(survey->findings, finding,
                     "each user of %s is limited to 0 applications, so it rejects every "
                     "submission: %s",
                     spec->path, cause);
}

void ys_find_zero_max_apps(const YsSurvey *survey, const YsQueue *leaf)
{
    bool has_no_limits = leaf->spec->kind == YS_QUEUE_MANAGED_LEAF &&
                         survey->config->version->managed_leaves_skip_app_limits;
    if (survey->config->system_max_apps <= 0 || has_no_limits)
        return;
    YsQueue judged = *leaf;
    /* Without its part of the cluster, only what holds even for the whole of it can be said. */
    if (leaf->spec->max_apps < 0 && ys_survey_lacks_scale(survey, leaf->spec)) {
        judged.max_apps =
            MAX(survey->config->system_max_apps, survey->config->global_queue_max_apps);
        judged.max_apps_per_user = ys_max_apps_per_user(&judged);
    }
    if (!ys_judge_queue_apps(&judged, 0).passed)
        report_queue(survey, &judged);
    else if (!ys_judge_user_apps(&judged, 0).passed)
        report_users(survey, &judged);
}
