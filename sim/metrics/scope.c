/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/metrics/scope.h"

#include <math.h>

/* A backlog is unsteady from this growth if its interval shows that, or else from five times as
 * much, since one replication near the limit wanders by a few percent. */
#define UNSTEADY_GROWTH 0.01
#define UNSTEADY_GROWTH_ALONE 0.05
/* A rise of fewer applications than this is no trend, whatever its share. */
#define UNSTEADY_RISE 10

static YsScope *scope_new(YsScopeKind kind, const char *name)
{
    YsScope *scope = g_new0(YsScope, 1);
    scope->kind = kind;
    scope->name = g_strdup(name);
    return scope;
}

YsScope *ys_scope_new(YsScopeKind kind, const char *name)
{
    YsScope *scope = scope_new(kind, name);
    scope->ratios = g_new0(YsRatio, YS_N_METRICS);
    return scope;
}

YsScope *ys_scope_new_single(YsScopeKind kind, const char *name, const YsCounts *counts)
{
    YsScope *scope = scope_new(kind, name);
    scope->replications = 1;
    ys_counts_merge(&scope->counts, counts);
    return scope;
}

void ys_scope_free(YsScope *scope)
{
    if (!scope)
        return;
    ys_counts_clear(&scope->counts);
    g_free(scope->ratios);
    g_free(scope->name);
    g_free(scope);
}

static bool is_percentile(YsMetricId id)
{
    return ys_metric(id)->method == YS_METHOD_PERCENTILE;
}

static void add_to_ratios(YsRatio *ratios, const YsCounts *counts)
{
    for (YsMetricId id = 0; id < YS_N_METRICS; id++)
        ys_ratio_add(&ratios[id], ys_metric_fraction(id, counts));
}

void ys_scope_add(YsScope *scope, const YsCounts *counts)
{
    if (!scope->ratios) {
        scope->ratios = g_new0(YsRatio, YS_N_METRICS);
        add_to_ratios(scope->ratios, &scope->counts);
    }
    scope->replications++;
    ys_counts_merge(&scope->counts, counts);
    add_to_ratios(scope->ratios, counts);
}

static double pooled_value(const YsScope *scope, YsMetricId id)
{
    if (scope->ratios && !is_percentile(id))
        return ys_ratio_value(&scope->ratios[id]);
    YsFraction pooled = ys_metric_fraction(id, &scope->counts);
    return pooled.denominator > 0 ? pooled.numerator / pooled.denominator : (double)NAN;
}

YsEstimate ys_scope_estimate(const YsScope *scope, YsMetricId id)
{
    YsMethod method = ys_metric(id)->method;
    double value = pooled_value(scope, id);
    double half_width = scope->ratios ? ys_ratio_half_width(&scope->ratios[id]) : (double)NAN;
    YsEstimate estimate = {value, value - half_width, value + half_width,
                           ys_metric_cut_short(id, &scope->counts) > 0};
    if (method != YS_METHOD_GROWTH && estimate.low < 0)
        estimate.low = 0;
    if (method == YS_METHOD_RATE && estimate.high > 1)
        estimate.high = 1;
    return estimate;
}

double ys_scope_strict_value(const YsScope *scope, YsMetricId id)
{
    if (is_percentile(id))
        return ys_metric_strict_percentile(id, &scope->counts);
    return ys_metric_is_endless(id, &scope->counts) ? (double)INFINITY : pooled_value(scope, id);
}

double ys_scope_harmed_by(const YsScope *scope, YsHarm harm, YsLimit limit)
{
    const YsBlames *blames = &scope->counts.blames;
    int64_t count = 0;
    for (unsigned i = 0; i < blames->length; i++) {
        if (blames->items[i].cause->limit == limit)
            count += blames->items[i].tolls[harm].count;
    }
    return count ? (double)count / scope->replications : 0;
}

bool ys_scope_is_unsteady(const YsScope *scope)
{
    YsEstimate growth = ys_scope_estimate(scope, YS_METRIC_BACKLOG_GROWTH);
    YsBacklogTrend trend = scope->counts.backlog;
    if (trend.rise < (double)UNSTEADY_RISE * scope->replications)
        return false;
    /* A backlog that rejections or impatience keep level is a steady state. */
    double real = trend.rise / (trend.rise + trend.shed);
    return real * growth.value > UNSTEADY_GROWTH_ALONE || real * growth.low > UNSTEADY_GROWTH;
}
