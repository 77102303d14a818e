/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/summary_data.h"

#include <math.h>

#include "sim/advice/wording.h"
#include "sim/report/csv.h"
#include "sim/report/run/verdict.h"

static const struct {
    const char *json_key;
    const char *csv_prefix;
} KINDS[YS_N_SCOPE_KINDS] = {
    [YS_SCOPE_TOTAL] = {"total", "total"},
    [YS_SCOPE_QUEUE] = {"queues", ""},
    [YS_SCOPE_USER] = {"users", "user="},
    [YS_SCOPE_STREAM] = {"streams", "stream="},
    [YS_SCOPE_PARTITION] = {"partitions", "partition="},
};

static const struct {
    YsHarm harm;
    const char *effect;
    const char *key;
} HARMS[] = {
    {YS_HARM_REJECTED, "rejected", "rejected_by"},
    {YS_HARM_FAILED, "failed", "failed_by"},
    {YS_HARM_HELD, "held", "held_by"},
};

enum {
    DECIMALS = 3,
    SHARE_DECIMALS = 4,
    LONGEST_KEY = 64,
};

YsFigure ys_metric_figure(YsMetricId id, double value)
{
    if (ys_metric(id)->unit == YS_UNIT_APPLICATIONS)
        return ys_figure_count(value, DECIMALS);
    return ys_figure_number(value,
                            ys_metric(id)->unit == YS_UNIT_SHARE ? SHARE_DECIMALS : DECIMALS);
}

void ys_json_put_interval(YsJsonWriter *writer, YsMetricId id, YsEstimate estimate)
{
    char key[LONGEST_KEY];
    g_strlcpy(key, ys_metric(id)->name, sizeof key);
    g_strlcat(key, "_ci95", sizeof key);
    if (!isfinite(estimate.low) || !isfinite(estimate.high)) {
        ys_json_put_figure(writer, key, (YsFigure){.value = NAN});
        return;
    }
    ys_json_open(writer, key, '[');
    ys_json_put_figure(writer, NULL, ys_metric_figure(id, estimate.low));
    ys_json_put_figure(writer, NULL, ys_metric_figure(id, estimate.high));
    ys_json_close(writer, ']');
}

static void put_limits(YsJsonWriter *writer, const char *key, const YsScope *scope, YsHarm harm)
{
    ys_json_open(writer, key, '{');
    for (YsLimit limit = 0; limit < YS_N_LIMITS && scope->counts.blames.length > 0; limit++) {
        double count = ys_scope_harmed_by(scope, harm, limit);
        if (count > 0)
            ys_json_put_figure(writer, ys_limit_name(limit), ys_figure_count(count, DECIMALS));
    }
    ys_json_close(writer, '}');
}

static void put_scope(YsJsonWriter *writer, const char *key, const YsScope *scope)
{
    const char *lower_bounds[YS_N_METRICS];
    size_t n_lower_bounds = 0;
    ys_json_open(writer, key, '{');
    for (YsMetricId id = 0; id < YS_N_METRICS; id++) {
        if (!ys_metric_applies(id, scope->kind))
            continue;
        YsEstimate estimate = ys_scope_estimate(scope, id);
        ys_json_put_figure(writer, ys_metric(id)->name, ys_metric_figure(id, estimate.value));
        if (estimate.is_lower_bound)
            lower_bounds[n_lower_bounds++] = ys_metric(id)->name;
        if (scope->replications > 1)
            ys_json_put_interval(writer, id, estimate);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(HARMS); i++)
        put_limits(writer, HARMS[i].key, scope, HARMS[i].harm);
    ys_json_open(writer, "lower_bounds", '[');
    for (size_t i = 0; i < n_lower_bounds; i++)
        ys_json_put_text(writer, NULL, lower_bounds[i]);
    ys_json_close(writer, ']');
    ys_json_put_bool(writer, "backlog_grows", ys_scope_is_unsteady(scope));
    ys_json_close(writer, '}');
}

static void put_scopes(YsJsonWriter *writer, const char *key, const GPtrArray *scopes)
{
    ys_json_open(writer, key, '{');
    for (guint i = 0; i < scopes->len; i++) {
        const YsScope *scope = scopes->pdata[i];
        put_scope(writer, scope->name, scope);
    }
    ys_json_close(writer, '}');
}

void ys_json_set_cause(json_t *object, const YsCause *cause)
{
    ys_json_set(object, "limit", ys_json_text(cause ? ys_limit_name(cause->limit) : NULL));
    ys_json_set(object, "queue", ys_json_text(cause ? cause->queue : NULL));
    ys_json_set(object, "partition", ys_json_text(cause ? cause->partition : NULL));
    ys_json_set(object, "setting", ys_json_text(cause ? cause->setting : NULL));
}

static json_t *causes_to_json(const YsScope *total)
{
    json_t *causes = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(HARMS); i++) {
        g_autoptr(GPtrArray) ranked = ys_blames_ranked(&total->counts.blames, HARMS[i].harm);
        for (guint rank = 0; rank < ranked->len; rank++) {
            const YsBlame *blame = ranked->pdata[rank];
            double count = (double)blame->tolls[HARMS[i].harm].count / total->replications;
            g_autofree char *message = ys_describe_cause(blame->cause);
            json_t *object = json_pack("{ss so}", "effect", HARMS[i].effect, "count",
                                       ys_json_count(count, DECIMALS));
            ys_json_set_cause(object, blame->cause);
            ys_json_set(object, "message", ys_json_text(message));
            json_array_append_new(causes, object);
        }
    }
    return causes;
}

const char *ys_scope_kind_key(YsScopeKind kind)
{
    return KINDS[kind].json_key;
}

void ys_summary_put_json(YsJsonWriter *writer, const char *key, const YsScenario *scenario,
                         const YsSummary *summary, uint64_t seed)
{
    const YsScope *total = ys_summary_total(summary);
    g_autoptr(json_t) whole_seed = json_integer((json_int_t)seed);
    g_autoptr(json_t) causes = causes_to_json(total);
    ys_json_open(writer, key, '{');
    ys_json_put_text(writer, "hadoop", scenario->version->name);
    ys_json_put_value(writer, "seed", whole_seed);
    ys_json_put_figure(writer, "replications", ys_figure_count(total->replications, 0));
    put_scope(writer, KINDS[YS_SCOPE_TOTAL].json_key, total);
    ys_json_put_value(writer, "causes", causes);
    YsTime needed = ys_summary_length_needed(summary, scenario);
    if (needed > 0)
        ys_json_put_figure(writer, "length_needed", ys_figure_count((double)needed / YS_SECOND, 0));
    g_autofree char *deadlock = ys_describe_launcher_deadlock(scenario, summary);
    if (deadlock)
        ys_json_put_text(writer, "deadlock", deadlock);
    for (YsScopeKind kind = YS_SCOPE_QUEUE; kind < YS_N_SCOPE_KINDS; kind++)
        put_scopes(writer, KINDS[kind].json_key, ys_summary_scopes(summary, kind));
    ys_json_close(writer, '}');
}

void ys_summary_write_json(const YsScenario *scenario, const YsSummary *summary, uint64_t seed,
                           FILE *out)
{
    YsJsonWriter writer = ys_json_start(out);
    ys_summary_put_json(&writer, NULL, scenario, summary, seed);
    ys_json_finish(&writer);
}

/* "acl:2 queue-max-apps:89" */
static void add_limits(GString *row, const YsScope *scope, YsHarm harm)
{
    const char *separator = "";
    for (YsLimit limit = 0; limit < YS_N_LIMITS && scope->counts.blames.length > 0; limit++) {
        double count = ys_scope_harmed_by(scope, harm, limit);
        if (count <= 0)
            continue;
        YsDigits room;
        g_string_append_printf(row, "%s%s:%s", separator, ys_limit_name(limit),
                               ys_figure_format(ys_figure_count(count, DECIMALS), &room));
        separator = " ";
    }
    g_string_append_c(row, ',');
}

size_t ys_csv_add_figure_names(GString *row, bool has_intervals)
{
    for (YsMetricId id = 0; id < YS_N_METRICS; id++) {
        const char *name = ys_metric(id)->name;
        ys_csv_add(row, name);
        if (has_intervals)
            g_string_append_printf(row, "%s_ci95_low,%s_ci95_high,", name, name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(HARMS); i++)
        ys_csv_add(row, HARMS[i].key);
    return (size_t)YS_N_METRICS * (has_intervals ? 3 : 1) + G_N_ELEMENTS(HARMS);
}

void ys_csv_add_scope(GString *row, YsScopeKind kind, const char *name)
{
    g_autofree char *full = g_strconcat(KINDS[kind].csv_prefix, name, NULL);
    g_autofree char *valid = g_utf8_make_valid(full, -1);
    ys_csv_add(row, valid);
}

void ys_csv_add_figures(GString *row, const YsScope *scope)
{
    for (YsMetricId id = 0; id < YS_N_METRICS; id++) {
        YsEstimate estimate =
            ys_metric_applies(id, scope->kind) ? ys_scope_estimate(scope, id) : YS_NO_ESTIMATE;
        ys_csv_add_figure(row, ys_metric_figure(id, estimate.value));
        if (scope->replications > 1) {
            ys_csv_add_figure(row, ys_metric_figure(id, estimate.low));
            ys_csv_add_figure(row, ys_metric_figure(id, estimate.high));
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(HARMS); i++)
        add_limits(row, scope, HARMS[i].harm);
}

void ys_summary_write_csv(const YsScenario *scenario, const YsSummary *summary, FILE *out)
{
    g_autoptr(GString) row = g_string_new(NULL);
    ys_csv_add(row, "scope");
    ys_csv_add_figure_names(row, ys_summary_replications(summary) > 1);
    ys_csv_add(row, "hadoop");
    ys_csv_write_row(row, out);
    for (YsScopeKind kind = YS_SCOPE_TOTAL; kind < YS_N_SCOPE_KINDS; kind++) {
        const GPtrArray *scopes = ys_summary_scopes(summary, kind);
        for (guint i = 0; i < scopes->len; i++) {
            const YsScope *scope = scopes->pdata[i];
            ys_csv_add_scope(row, kind, scope->name);
            ys_csv_add_figures(row, scope);
            ys_csv_add(row, scenario->version->name);
            ys_csv_write_row(row, out);
        }
    }
}
