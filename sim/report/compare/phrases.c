/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "base/text/units.h"
#include "sim/report/compare/report.h"

typedef enum {
    IN_APPLICATIONS,
    IN_MEMORY,
    IN_VCORES
} Unit;

static const struct {
    const char *key;
    const char *label;
    Unit unit;
} ALLOWANCES[YS_N_ALLOWANCES] = {
    [YS_ALLOWANCE_APPS] = {"max_apps", "max apps", IN_APPLICATIONS},
    [YS_ALLOWANCE_USER_APPS] = {"max_apps_per_user", "max apps per user", IN_APPLICATIONS},
    [YS_ALLOWANCE_MIN_MEMORY] = {"min_mb", "guarantee", IN_MEMORY},
    [YS_ALLOWANCE_MIN_VCORES] = {"min_vcores", "guarantee", IN_VCORES},
    [YS_ALLOWANCE_MAX_MEMORY] = {"max_mb", "maximum", IN_MEMORY},
    [YS_ALLOWANCE_MAX_VCORES] = {"max_vcores", "maximum", IN_VCORES},
    [YS_ALLOWANCE_AM_MEMORY] = {"am_limit_mb", "AM limit", IN_MEMORY},
    [YS_ALLOWANCE_AM_VCORES] = {"am_limit_vcores", "AM limit", IN_VCORES},
    [YS_ALLOWANCE_USER_AM_MEMORY] = {"user_am_limit_mb", "AM limit per user", IN_MEMORY},
    [YS_ALLOWANCE_USER_AM_VCORES] = {"user_am_limit_vcores", "AM limit per user", IN_VCORES},
};

const char *ys_side_name(YsSide side)
{
    return side == YS_BEFORE ? "before" : "after";
}

const char *ys_metric_label(YsMetricId id)
{
    static const char *const LABELS[YS_N_METRICS] = {
        [YS_METRIC_ACCEPTANCE_RATE] = "share accepted",
        [YS_METRIC_FINISH_RATE] = "share finished",
        [YS_METRIC_WAIT_MEAN] = "mean wait",
        [YS_METRIC_WAIT_P95] = "wait p95",
        [YS_METRIC_TURNAROUND_P95] = "turnaround p95",
        [YS_METRIC_MEMORY_UTILISATION] = "memory in use",
    };
    return LABELS[id] ? LABELS[id] : ys_metric(id)->name;
}

char *ys_describe_rise(YsMetricId id, double rise)
{
    if (isnan(rise) || rise == 0)
        return g_strdup(rise == 0 ? "0" : "undefined");
    bool is_share = ys_metric(id)->unit == YS_UNIT_SHARE;
    g_autofree char *size =
        is_share ? ys_format_number(100 * fabs(rise)) : ys_describe_metric(id, fabs(rise));
    return g_strconcat(rise > 0 ? "+" : "-", size, is_share ? " points" : "", NULL);
}

char *ys_describe_side(const YsScopeChange *change, YsSide side, YsMetricId id)
{
    YsEstimate estimate = ys_change_side(change, side, id);
    if (isnan(estimate.value))
        return g_strdup("-");
    g_autofree char *value = ys_describe_metric(id, estimate.value);
    return g_strconcat(estimate.is_lower_bound ? ">=" : "", value, NULL);
}

char *ys_describe_setting(const YsSettingChange *change, YsSide side)
{
    const char *value = change->values[side];
    if (!value)
        return g_strdup("not set");
    const char *quote = strpbrk(value, " \t\n") ? "'" : "";
    return g_strconcat(quote, value, quote, change->is_ignored[side] ? " (ignored)" : "", NULL);
}

char *ys_describe_setting_origin(const YsSettingChange *change)
{
    YsOrigin origin = change->origins[change->origins[YS_AFTER].file ? YS_AFTER : YS_BEFORE];
    if (!origin.file || origin.line == 0)
        return g_strdup(origin.file ? origin.file : "");
    return g_strdup_printf("%s:%d", origin.file, origin.line);
}

const char *ys_allowance_key(YsAllowance allowance)
{
    return ALLOWANCES[allowance].key;
}

const char *ys_allowance_label(YsAllowance allowance)
{
    return ALLOWANCES[allowance].label;
}

bool ys_allowance_is_vcores(YsAllowance allowance)
{
    return ALLOWANCES[allowance].unit == IN_VCORES;
}

char *ys_describe_allowance(const YsLimitChange *change, YsSide side)
{
    double value = change->values[side];
    Unit unit = ALLOWANCES[change->allowance].unit;
    if (isnan(value))
        return g_strdup("-");
    if (unit == IN_MEMORY)
        return ys_describe_memory((int64_t)value);
    return ys_describe_count(value, unit == IN_VCORES ? "vcore" : NULL);
}

const char *ys_turn_name(YsDifference turn)
{
    static const char *const NAMES[YS_DIFFERS_NOT] = {
        [YS_DIFFERS_OUTCOME] = "outcome",
        [YS_DIFFERS_QUEUE] = "queue",
        [YS_DIFFERS_WAITS_LONGER] = "waits-longer",
        [YS_DIFFERS_WAITS_LESS] = "waits-less",
    };
    return NAMES[turn];
}

static const char *outcome_words(YsOutcome outcome)
{
    if (outcome == YS_OUTCOME_WAITING || outcome == YS_OUTCOME_RUNNING)
        return outcome == YS_OUTCOME_WAITING ? "stuck waiting" : "stuck running";
    return ys_outcome_name(outcome);
}

char *ys_describe_fate_kind(const YsChangeGroup *kind, YsSide side)
{
    GString *text = g_string_new(outcome_words(kind->outcomes[side]));
    if (kind->difference == (side == YS_AFTER ? YS_DIFFERS_WAITS_LONGER : YS_DIFFERS_WAITS_LESS))
        g_string_append(text, " after a longer wait");
    if (kind->difference == YS_DIFFERS_QUEUE && side == YS_AFTER)
        g_string_append(text, " in another queue");
    if (kind->limits[side] != YS_LIMIT_NONE)
        g_string_append_printf(text, " (%s)", ys_limit_name(kind->limits[side]));
    return g_string_free(text, FALSE);
}

char *ys_describe_fate(const YsApplicationEnd *end, YsDifference turn)
{
    const char *outcome = outcome_words(end->outcome);
    if (turn == YS_DIFFERS_QUEUE)
        return g_strdup_printf("%s in %s", outcome, *end->queue ? end->queue : "no queue");
    if (end->outcome != YS_OUTCOME_FINISHED && end->limit != YS_LIMIT_NONE)
        return g_strdup_printf("%s (%s)", outcome, ys_limit_name(end->limit));
    g_autofree char *wait = ys_format_time(end->wait);
    return g_strdup_printf("%s, waited %s", outcome, wait);
}
