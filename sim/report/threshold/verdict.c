/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/threshold/verdict.h"

#include <math.h>

#include "base/text/units.h"
#include "sim/advice/wording.h"

enum {
    MOST_FIXED_REJECTIONS = 3
};

static char *describe_seconds(double seconds)
{
    return ys_describe_metric(YS_METRIC_WAIT_MEAN, seconds);
}

/* The trouble that the condition stands for, or NULL. */
static const char *name_trouble(const YsCondition *condition)
{
    if (!condition->above)
        return NULL;
    if (condition->metric == YS_METRIC_REJECTION_RATE || condition->metric == YS_METRIC_REJECTED)
        return "Rejection";
    if (condition->metric == YS_METRIC_BACKLOG_GROWTH)
        return "Overload";
    return ys_metric(condition->metric)->unit == YS_UNIT_SECONDS &&
                   ys_metric(condition->metric)->span == YS_SPAN_WAIT
               ? "Waiting"
               : NULL;
}

static void append_crossing(GString *text, const YsThresholds *found, const YsThreshold *threshold)
{
    g_autofree char *value = ys_describe_key_value(&found->key, threshold->value);
    const char *key = ys_short_key(found->key.key);
    if (threshold->holds == YS_HOLDS_BELOW) {
        g_string_append_printf(text, " occurs at and below %s = %s", key, value);
    } else if (threshold->is_exact && found->submissions_per_unit > 0) {
        g_autofree char *nth =
            ys_describe_ordinal(llround(threshold->value * found->submissions_per_unit));
        g_string_append_printf(text, " begins with the %s submission", nth);
    } else {
        g_string_append_printf(text, " begins at %s = %s", key, value);
    }
    g_autofree char *low = ys_describe_key_value(&found->key, threshold->low);
    g_autofree char *high = ys_describe_key_value(&found->key, threshold->high);
    if (!threshold->is_exact && !g_str_equal(low, high))
        g_string_append_printf(text, " (95%% interval: %s to %s)", low, high);
}

static char *describe_threshold(const YsThresholds *found, const YsThreshold *threshold)
{
    const char *trouble = name_trouble(threshold->condition);
    GString *text = g_string_new(NULL);
    if (trouble)
        g_string_printf(text, "%s (%s)", trouble, threshold->condition->text);
    else
        g_string_assign(text, threshold->condition->text);

    if (threshold->holds == YS_HOLDS_NOWHERE)
        g_string_append(text, " has no threshold");
    else if (threshold->holds == YS_HOLDS_EVERYWHERE)
        g_string_append(text, " occurs throughout");
    else
        append_crossing(text, found, threshold);
    return g_string_free(text, FALSE);
}

static void add_sentence(GArray *remarks, const char *sentence)
{
    YsRemark *last = &g_array_index(remarks, YsRemark, remarks->len - 1);
    g_autofree char *before = last->finding;
    last->finding = g_strjoin(" ", before, sentence, NULL);
}

/* A backlog takes time to reach a limit, so a longer run would reject at a lower load. */
static void add_timing(GArray *remarks, const YsThreshold *threshold)
{
    if (isnan(threshold->length) || isnan(threshold->first_rejection))
        return;
    g_autofree char *length = describe_seconds(threshold->length);
    g_autofree char *first = describe_seconds(threshold->first_rejection);
    g_autofree char *sentence = g_strdup_printf(
        "This is for a run of %s, whose first rejection comes after %s.", length, first);
    add_sentence(remarks, sentence);
}

/* The usual remedy, to raise the limit's key, is wrong where raising it brings the trouble. */
static void advise_on_varied_key(GArray *remarks, const YsKeyInfo *key,
                                 const YsThreshold *threshold)
{
    if (!threshold->is_worse_above || !threshold->cause ||
        !g_str_equal(threshold->cause->setting, key->key))
        return;
    YsRemark *last = &g_array_index(remarks, YsRemark, remarks->len - 1);
    g_autofree char *value = ys_describe_key_value(key, threshold->value);
    g_free(last->remedy);
    last->remedy = g_strdup_printf("Keep %s below %s.", key->key, value);
}

static double position(const YsThreshold *threshold)
{
    if (threshold->holds == YS_HOLDS_EVERYWHERE)
        return -HUGE_VAL;
    return threshold->holds == YS_HOLDS_NOWHERE ? HUGE_VAL : threshold->value;
}

static int compare_by_value(const void *left, const void *right)
{
    double one = position(*(const YsThreshold *const *)left);
    double other = position(*(const YsThreshold *const *)right);
    return (one > other) - (one < other);
}

static void add_fixed_rejections(GArray *remarks, const YsThresholds *found, const YsDraft *draft)
{
    const GArray *fixed = found->fixed_rejections;
    for (guint i = 0; i < MIN(fixed->len, MOST_FIXED_REJECTIONS); i++) {
        const YsFixedRejection *rejection = &g_array_index(fixed, YsFixedRejection, i);
        g_autofree char *share = ys_format_percent(rejection->share);
        g_autofree char *lead = g_strdup_printf("At any load, %s are rejected", share);
        ys_remarks_add(remarks, lead, rejection->cause, draft);
    }
    if (fixed->len > MOST_FIXED_REJECTIONS)
        ys_remarks_addf(remarks, "For the other rejections at any load, see --format json.");
}

GArray *ys_threshold_verdict(const YsScenario *scenario, const YsThresholds *found)
{
    GArray *remarks = ys_remarks_new();
    bool is_load = g_str_equal(found->key.key, "load");
    ys_remarks_addf(remarks, "Under Hadoop %s, as %s varies%s:", scenario->version->name,
                    ys_short_key(found->key.key), is_load ? " (1 is the load as described)" : "");
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_ptr_array_extend(ordered, found->thresholds, NULL, NULL);
    g_ptr_array_sort(ordered, compare_by_value);
    for (guint i = 0; i < ordered->len; i++) {
        const YsThreshold *threshold = ordered->pdata[i];
        g_autofree char *lead = describe_threshold(found, threshold);
        ys_remarks_add(remarks, lead, threshold->cause, scenario->draft);
        advise_on_varied_key(remarks, &found->key, threshold);
        add_timing(remarks, threshold);
        if (threshold->note)
            add_sentence(remarks, threshold->note);
    }
    add_fixed_rejections(remarks, found, scenario->draft);
    if (found->is_lengthened) {
        g_autofree char *length = ys_format_time(found->length);
        ys_remarks_addf(
            remarks,
            "The default length is too short for this load, so these runs had --set run.length=%s.",
            length);
    }
    return remarks;
}
