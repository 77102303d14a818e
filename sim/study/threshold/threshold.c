/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/study/threshold/threshold.h"

#include "sim/study/replicate.h"
#include "sim/study/threshold/answer.h"
#include "sim/study/threshold/refine.h"
#include "sim/study/threshold/scan.h"

#include <math.h>

#define ORIGIN ((YsOrigin){"--until", 0})

#define LEAST_REPLICATIONS 30
#define USUAL_REPLICATIONS 32

/* For the first guess at the work ahead, in points with all their replications. */
#define POINTS_PER_SCAN 2
#define POINTS_PER_CONDITION 8

/* A search that finds its runs too short starts again with longer ones: at most so often, and not
 * if a trial near the threshold would make more submissions than this. */
#define MOST_LENGTHENINGS 2
#define MOST_SUBMISSIONS 2e5
#define CHECK_REPLICATIONS 8

/* The overview has so many steps, up to this factor on either side of the thresholds. */
#define OVERVIEW_STEPS 10
#define OVERVIEW_REACH 2

static const char *const STEADY_DEFAULTS[] = {"backlog_growth>1%", "wait_p95>1min",
                                              "rejection_rate>1%", NULL};

/* Ten seconds is more than heartbeats account for. */
static const char *const BURST_DEFAULTS[] = {"wait_max>10s", "rejected>0", NULL};

static void free_threshold(void *data)
{
    YsThreshold *threshold = data;
    ys_condition_free(threshold->condition);
    ys_cause_release(threshold->cause);
    g_free(threshold->note);
    g_clear_pointer(&threshold->further, g_array_unref);
    g_clear_pointer(&threshold->points, g_array_unref);
    g_free(threshold);
}

static void clear_fixed_rejection(void *data)
{
    ys_cause_release(((YsFixedRejection *)data)->cause);
}

static YsThresholds *thresholds_new(void)
{
    YsThresholds *all = g_new0(YsThresholds, 1);
    all->thresholds = g_ptr_array_new_with_free_func(free_threshold);
    all->fixed_rejections = g_array_new(FALSE, FALSE, sizeof(YsFixedRejection));
    g_array_set_clear_func(all->fixed_rejections, clear_fixed_rejection);
    all->overview = g_array_new(FALSE, FALSE, sizeof(YsOverviewPoint));
    return all;
}

void ys_thresholds_free(YsThresholds *thresholds)
{
    if (!thresholds)
        return;
    ys_key_info_clear(&thresholds->key);
    g_ptr_array_unref(thresholds->thresholds);
    g_array_unref(thresholds->fixed_rejections);
    g_array_unref(thresholds->overview);
    g_free(thresholds);
}

/* `all` gets a threshold that owns each condition, and `conditions` borrows them. */
static bool read_conditions(YsThresholds *all, const char *const *until, bool is_burst,
                            GPtrArray *conditions, GError **error)
{
    bool by_default = !until || !*until;
    if (by_default)
        until = is_burst ? BURST_DEFAULTS : STEADY_DEFAULTS;
    for (; *until; until++) {
        YsCondition *condition = ys_condition_parse(*until, ORIGIN, error);
        if (!condition)
            return false;
        condition->skips_fixed_rejections = by_default;
        YsThreshold *threshold = g_new0(YsThreshold, 1);
        threshold->condition = condition;
        g_ptr_array_add(all->thresholds, threshold);
        g_ptr_array_add(conditions, condition);
    }
    return true;
}

static bool resolve_over(YsSurvey *survey, unsigned replications, GError **error)
{
    YsStudyOptions options = *survey->options;
    options.replications = replications;
    options.on_progress = NULL;
    g_autoptr(YsSummary) summary = NULL;
    for (guint c = 0; c < survey->conditions->len; c++) {
        YsCondition *condition = survey->conditions->pdata[c];
        if (condition->kind == YS_SCOPE_TOTAL)
            continue;
        if (!summary) {
            summary = ys_replicate(survey->base, &options, NULL, NULL, error);
            survey->trials += replications;
        }
        if (!summary || !ys_condition_resolve(condition, summary, error))
            return false;
    }
    return true;
}

/* Only a run shows which scopes there are, and one run may miss a rare user or queue. */
static bool resolve_scopes(YsSurvey *survey, GError **error)
{
    if (!ys_workload_is_random(survey->base->workload))
        return resolve_over(survey, 1, error);
    return resolve_over(survey, 1, NULL) || resolve_over(survey, survey->replications, error);
}

/* Between its whole multiples, `load` makes even a trace or a schedule random. */
static bool meets_randomness(const YsScenario *scenario, const YsAxis *axis)
{
    return ys_workload_is_random(scenario->workload) ||
           (g_str_equal(axis->key.key, "load") && axis->per_unit == 0);
}

static unsigned choose_replications(unsigned asked, bool is_random, YsFindings *findings)
{
    if (asked == 0)
        return USUAL_REPLICATIONS;
    if (asked < LEAST_REPLICATIONS && is_random)
        ys_findings_addf(findings,
                         (YsFinding){.id = "few-replications",
                                     .severity = YS_SEVERITY_NOTE,
                                     .origin = {"--replications", 0}},
                         "a threshold needs %d or more, so that many are run", LEAST_REPLICATIONS);
    return MAX(asked, LEAST_REPLICATIONS);
}

static bool search(YsSurvey *survey, GError **error)
{
    unsigned per_point = meets_randomness(survey->base, survey->axis) ? survey->replications : 2;
    survey->planned =
        per_point * (POINTS_PER_SCAN + (POINTS_PER_CONDITION * survey->conditions->len));
    ys_study_tell_progress(survey->options, 0, survey->planned);
    if (!resolve_scopes(survey, error) || !ys_scan(survey, error))
        return false;
    if (ys_survey_home(survey))
        return ys_refine(survey, error);
    const GError *refusal = ys_survey_point(survey, 0)->refusal;
    g_set_error(error, refusal->domain, refusal->code, "no value of %s that was tried can run: %s",
                survey->axis->key.key, refusal->message);
    return false;
}

static void list_fixed_rejections(const YsPoint *point, GArray *list)
{
    g_autoptr(GPtrArray) ranked = ys_blames_ranked(&point->blames, YS_HARM_REJECTED);
    for (guint i = 0; i < ranked->len; i++) {
        const YsBlame *blame = ranked->pdata[i];
        if (ys_limit_depends_on_load(blame->cause->limit))
            continue;
        double share = (double)blame->tolls[YS_HARM_REJECTED].count / (double)point->submitted;
        YsFixedRejection rejection = {ys_cause_share(blame->cause), share};
        g_array_append_val(list, rejection);
    }
}

static void report(YsSurvey *survey, YsThresholds *all, YsFindings *findings)
{
    for (guint c = 0; c < all->thresholds->len; c++)
        ys_answer((YsTrack){survey, c}, all->thresholds->pdata[c], findings);
    list_fixed_rejections(ys_survey_home(survey), all->fixed_rejections);
    all->key = survey->axis->key;
    all->key.key = g_strdup(all->key.key);
    all->is_burst = survey->axis->is_burst;
    all->submissions_per_unit = survey->axis->submissions_per_unit;
    all->scanned_from = ys_survey_point(survey, 0)->at;
    all->scanned_to = ys_survey_point(survey, ys_survey_length(survey) - 1)->at;
    all->trials = survey->trials;
    all->length = survey->base->period_end;
}

/* A few replications at one value of the key, with all their metrics. `scenario` stays NULL if
 * nothing can be run there. */
static bool sample_at(const YsSurvey *survey, double at, YsScenario **scenario, YsSummary **summary,
                      GError **error)
{
    *scenario = ys_axis_scenario_at(survey->axis, survey->base, at, NULL, NULL);
    if (!*scenario)
        return true;
    YsStudyOptions options = {
        .seed = survey->options->seed,
        .replications = ys_workload_is_random((*scenario)->workload) ? CHECK_REPLICATIONS : 1,
        .jobs = survey->options->jobs,
        .cancel = survey->options->cancel,
    };
    *summary = ys_replicate(*scenario, &options, NULL, NULL, error);
    return *summary != NULL;
}

static YsCrossing overview_range(const YsThresholds *all)
{
    YsCrossing values = {HUGE_VAL, -HUGE_VAL};
    for (guint i = 0; i < all->thresholds->len; i++) {
        double value = ((const YsThreshold *)all->thresholds->pdata[i])->value;
        values = (YsCrossing){fmin(values.from, value), fmax(values.to, value)};
    }
    if (values.to <= 0)
        return (YsCrossing){all->scanned_from, all->scanned_to};
    return (YsCrossing){MAX(all->scanned_from, values.from / OVERVIEW_REACH),
                        MIN(all->scanned_to, values.to * OVERVIEW_REACH)};
}

static double place_step(YsCrossing range, double step)
{
    double share = step / OVERVIEW_STEPS;
    return range.from > 0 ? range.from * pow(range.to / range.from, share)
                          : range.from + ((range.to - range.from) * share);
}

/* An inner step moves onto a threshold near it. A straight line across one would cut the corner,
 * and seem to pass its mark at another level. */
static double choose_step(const YsThresholds *all, int step)
{
    YsCrossing range = overview_range(all);
    bool is_inner = step > 0 && step < OVERVIEW_STEPS;
    for (guint i = 0; is_inner && i < all->thresholds->len; i++) {
        double value = ((const YsThreshold *)all->thresholds->pdata[i])->value;
        if (value >= place_step(range, step - 0.5) && value < place_step(range, step + 0.5))
            return value;
    }
    return place_step(range, step);
}

/* A search crowds its points at the crossings and keeps only its conditions' metrics, so the
 * overview has trials of its own. */
static bool make_overview(const YsSurvey *survey, YsThresholds *all, GError **error)
{
    double last = -HUGE_VAL;
    for (int step = 0; step <= OVERVIEW_STEPS; step++) {
        double at = ys_axis_snap(survey->axis, choose_step(all, step));
        g_autoptr(YsScenario) scenario = NULL;
        g_autoptr(YsSummary) summary = NULL;
        if (at > last && !sample_at(survey, at, &scenario, &summary, error))
            return false;
        last = at;
        if (!summary)
            continue;
        const YsScope *total = ys_summary_total(summary);
        YsOverviewPoint point = {at, ys_scope_estimate(total, YS_METRIC_ACCEPTANCE_RATE),
                                 ys_scope_estimate(total, YS_METRIC_WAIT_P95)};
        g_array_append_val(all->overview, point);
    }
    return true;
}

/* The threshold on overload, or else the first. */
static YsThreshold *leading_threshold(const YsThresholds *all)
{
    for (guint i = 0; i < all->thresholds->len; i++) {
        YsThreshold *threshold = all->thresholds->pdata[i];
        if (threshold->condition->metric == YS_METRIC_BACKLOG_GROWTH)
            return threshold;
    }
    return all->thresholds->pdata[0];
}

/* Whether a longer run is more of the same load, and the user has left its length open. */
static bool can_lengthen(const YsScenario *scenario, const YsThresholds *all)
{
    for (int i = 0; i < ys_workload_n_streams(scenario->workload); i++) {
        if (ys_stream_setting(scenario, ys_workload_stream_name(scenario->workload, i), "until"))
            return false;
    }
    return scenario->traces->len == 0 && scenario->period_end == scenario->length &&
           leading_threshold(all)->condition->metric == YS_METRIC_BACKLOG_GROWTH;
}

/* Asks whether the runs were long enough, just on the good side of the leading threshold. If they
 * were not, the threshold's note says so, and `longer` gets a length worth trying, if any. */
static bool check_length(const YsSurvey *survey, YsThresholds *all, YsTime *longer, GError **error)
{
    if (all->is_burst || g_str_has_prefix(all->key.key, "run."))
        return true;
    YsThreshold *threshold = leading_threshold(all);
    double at = threshold->is_worse_above ? threshold->low : threshold->high;
    g_autoptr(YsScenario) scenario = NULL;
    g_autoptr(YsSummary) summary = NULL;
    if (!sample_at(survey, isnan(at) ? ys_survey_home(survey)->at : at, &scenario, &summary, error))
        return false;
    if (!summary)
        return true;
    bool is_overload = !isnan(at) && threshold->condition->metric == YS_METRIC_BACKLOG_GROWTH;
    all->length_needed = is_overload ? ys_length_needed(summary, scenario, true)
                                     : ys_summary_length_needed(summary, scenario);
    if (all->length_needed == 0)
        return true;
    g_autofree char *note = threshold->note;
    g_autofree char *advice = ys_describe_short_run(scenario, all->length_needed);
    threshold->note = g_strjoin(" ", advice, note, NULL);
    double submissions = ys_workload_expected_submissions(scenario->workload) *
                         (double)all->length_needed / (double)scenario->period_end;
    if (can_lengthen(scenario, all) && submissions <= MOST_SUBMISSIONS)
        *longer = all->length_needed;
    return true;
}

static YsScenario *lengthen(const YsScenario *scenario, YsTime length)
{
    g_autofree char *seconds = g_strdup_printf("%" G_GINT64_FORMAT, length / YS_SECOND);
    g_autoptr(YsDraft) draft = ys_draft_copy(scenario->draft);
    if (!ys_draft_edit(draft, &(YsEdit){"run.length", seconds, YS_NOWHERE}, 1, NULL, NULL))
        return NULL;
    return ys_scenario_new(draft, NULL, NULL);
}

static YsThresholds *find(const YsScenario *scenario, const YsThresholdRequest *request,
                          const YsStudyOptions *options, int lengthenings, YsFindings *findings,
                          GError **error)
{
    g_autoptr(YsThresholds) all = thresholds_new();
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    g_auto(YsAxis) axis = {0};
    if (!ys_axis_init(&axis, scenario, request->vary ? request->vary : "load", error) ||
        !read_conditions(all, request->until, axis.is_burst, conditions, error))
        return NULL;

    g_auto(YsSurvey) survey = {
        .base = scenario,
        .axis = &axis,
        .conditions = conditions,
        .options = options,
        .replications =
            choose_replications(options->replications, meets_randomness(scenario, &axis), findings),
    };
    if (!search(&survey, error))
        return NULL;
    report(&survey, all, findings);
    YsTime length = 0;
    if (!check_length(&survey, all, &length, error))
        return NULL;
    g_autoptr(YsScenario) longer =
        length > 0 && lengthenings > 0 ? lengthen(scenario, length) : NULL;
    if (longer) {
        YsThresholds *again = find(longer, request, options, lengthenings - 1, findings, error);
        if (again) {
            again->is_lengthened = true;
            again->trials += all->trials;
        }
        return again;
    }
    if (request->wants_overview && !make_overview(&survey, all, error))
        return NULL;
    return g_steal_pointer(&all);
}

YsThresholds *ys_thresholds_find(const YsScenario *scenario, const YsThresholdRequest *request,
                                 const YsStudyOptions *options, YsFindings *findings,
                                 GError **error)
{
    bool has_length = ys_settings_get(ys_draft_settings(scenario->draft), "run.length") != NULL;
    return find(scenario, request, options, has_length ? 0 : MOST_LENGTHENINGS, findings, error);
}
