/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Limits on ApplicationMasters that are too tight, or too loose. */
#include "model/activation/am_limits.h"
#include "model/allocation/seen_limit.h"
#include "sim/advice/traps/searches.h"

#define AM_PERCENT "maximum-am-resource-percent"
#define MAPREDUCE_AM ((YsResource){.memory = 1536, .vcores = 1})
#define HALF 0.5F

static YsResource queue_limit(const YsShare *share)
{
    return ys_queue_am_limit(share, ys_seen_limit(share->queue));
}

/* A key for all queues gets one finding, which names none of them. */
static void report_range(const YsSurvey *survey, const YsShare *share, float better,
                         const char *message)
{
    const char *key = ys_share_terms(share)->am_percent_setting->key;
    bool is_for_all = g_str_equal(key, YS_CAPACITY_PREFIX AM_PERCENT);
    YsFinding finding =
        ys_survey_finding(survey, "am-percent-range", is_for_all ? NULL : share->queue->spec, key);
    finding.message = message;
    finding.fix = ys_survey_text(survey, "Set %s to %g", key, (double)better);
    ys_findings_add(survey->findings, &finding);
}

static bool leaves_no_room(const YsSurvey *survey, const YsShare *share)
{
    return !ys_survey_is_unsettled(survey, share->queue->spec) && share->is_accessible &&
           share->min.memory > 0 &&
           share->max.memory - queue_limit(share).memory < survey->config->calculator.step.memory;
}

static void search_range(const YsSurvey *survey, const YsShare *share)
{
    float percent = ys_share_terms(share)->am_percent;
    double shown = (double)percent;
    if (percent > 1)
        report_range(survey, share, MIN(percent / 100, HALF),
                     ys_survey_text(survey,
                                    "this is a fraction, so %g means %g%%: ApplicationMasters can "
                                    "fill a queue and leave no room for their own tasks",
                                    shown, shown * 100));
    else if (!(percent > 0))
        report_range(survey, share, 0.1F,
                     ys_survey_text(survey,
                                    "%g leaves ApplicationMasters nothing, so a queue runs one "
                                    "application at a time",
                                    shown));
    else if (percent > HALF && leaves_no_room(survey, share))
        report_range(
            survey, share, HALF,
            ys_survey_text(survey,
                           "at %g, a burst of ApplicationMasters can fill a queue; if they "
                           "need tasks there, none of them ever finishes",
                           shown));
}

void ys_find_am_percent_range(const YsSurvey *survey, const YsQueue *leaf)
{
    for (int i = 0; i < survey->config->n_partitions; i++)
        if (leaf->spec->terms[i].am_percent_setting)
            search_range(survey, &leaf->shares[i]);
}

/* A lone user's limit is never above the queue's. */
static YsResource user_limit(const YsShare *share)
{
    return ys_user_am_limit(share, 1, queue_limit(share));
}

static bool fits_two(const YsSurvey *survey, YsResource size, YsResource limit)
{
    return ys_fits(&survey->config->calculator, ys_plus(size, size), limit);
}

/* The least percent, in tenths up to a half, with which a second AM fits; or 0. */
static float percent_for_two(const YsSurvey *survey, const YsShare *share, YsResource size)
{
    YsQueueSpec spec = *share->queue->spec;
    g_autofree YsTerms *terms =
        g_memdup2(spec.terms, sizeof *terms * (size_t)survey->config->n_partitions);
    YsQueue queue = *share->queue;
    YsShare edited = *share;
    spec.terms = terms;
    queue.spec = &spec;
    edited.queue = &queue;
    for (int tenths = 1; tenths <= 5; tenths++) {
        terms[share->partition].am_percent = (float)tenths / 10;
        if (fits_two(survey, size, user_limit(&edited)))
            return terms[share->partition].am_percent;
    }
    return 0;
}

static const char *size_text(const YsSurvey *survey, YsResource size)
{
    const char *memory = ys_survey_memory(survey, size.memory);
    if (!survey->config->calculator.is_dominant)
        return memory;
    return ys_survey_text(survey, "%s and %" G_GINT64_FORMAT " vcore%s", memory, size.vcores,
                          size.vcores == 1 ? "" : "s");
}

static const char *fix_one_am(const YsSurvey *survey, const YsShare *share, YsResource size)
{
    float percent = percent_for_two(survey, share, size);
    if (percent == 0)
        return "Give the queue more capacity or a higher user-limit-factor, or add nodes";
    return ys_survey_text(survey, "Set %s to %g or more",
                          ys_survey_share_key(survey, share, AM_PERCENT), (double)percent);
}

void ys_find_one_am(const YsSurvey *survey, const YsQueue *leaf)
{
    const YsShare *share = ys_home_share(leaf);
    const YsCalculator *calculator = &survey->config->calculator;
    const YsTerms *terms = ys_share_terms(share);
    /* Other findings cover a leaf that has nothing at all. */
    if (!survey->has_nodes || share->min.memory == 0 || !(terms->am_percent > 0) ||
        leaf->max_apps_per_user <= 0)
        return;
    YsResource usual = ys_round_up(calculator, MAPREDUCE_AM);
    YsResource limit = user_limit(share);
    if (fits_two(survey, usual, limit))
        return;
    bool is_for_any = !fits_two(survey, calculator->step, limit);
    YsResource size = is_for_any ? calculator->step : usual;
    bool is_of_user = fits_two(survey, size, queue_limit(share));
    const char *key = terms->am_percent_setting ? terms->am_percent_setting->key
                                                : ys_survey_key(survey, leaf->spec, AM_PERCENT);
    YsFinding finding = ys_survey_finding(survey, "one-am", leaf->spec, key);
    finding.severity = is_for_any ? YS_SEVERITY_WARNING : YS_SEVERITY_NOTE;
    finding.fix = fix_one_am(survey, share, usual);
    ys_findings_addf(
        survey->findings, finding,
        "%s%s runs one %s at a time: %s ApplicationMasters may take %s of %s, and %s %s",
        is_of_user ? "a user of " : "", leaf->spec->path,
        is_for_any ? "application" : "MapReduce job", is_of_user ? "one user's" : "its",
        size_text(survey, is_of_user ? limit : queue_limit(share)), ys_survey_place(survey, share),
        is_for_any ? "the smallest takes" : "one of the default size takes",
        size_text(survey, size));
}
