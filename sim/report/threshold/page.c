/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/threshold/page.h"

#include <math.h>

#include "sim/advice/wording.h"
#include "sim/report/html/line_chart.h"
#include "sim/report/html/queue_tree.h"
#include "sim/report/threshold/verdict.h"

enum {
    FEWEST_CLOSE_POINTS = 4
};

/* As a factor from a threshold. Far from it a metric is so large that the crossing would vanish. */
static const double CLOSE_REACH = 1.3;

static YsLineChart *new_chart(const YsThresholds *found, const char *title, YsMetricId metric)
{
    YsChartAxis x = {ys_short_key(found->key.key), ys_measure_of_key(&found->key), true};
    YsLineChart *chart =
        ys_line_chart_new(title, x, (YsChartAxis){.measure = ys_measure_of_metric(metric)});
    ys_line_chart_add_line(chart, ys_metric(metric)->name, YS_LINE_WITH_DOTS);
    return chart;
}

static void mark(YsLineChart *chart, const YsThresholds *found, const YsThreshold *threshold,
                 const char *name)
{
    g_autofree char *value = ys_describe_key_value(&found->key, threshold->value);
    g_autofree char *label = g_strdup_printf("%s at %s", name, value);
    ys_line_chart_mark_x(chart, label,
                         (YsEstimate){threshold->value, threshold->low, threshold->high, false});
}

static void add_overview(YsPage *page, const YsThresholds *found)
{
    g_autoptr(YsLineChart) acceptance =
        new_chart(found, "Submissions accepted", YS_METRIC_ACCEPTANCE_RATE);
    g_autoptr(YsLineChart) wait =
        new_chart(found, "Wait for the ApplicationMaster, 95th percentile", YS_METRIC_WAIT_P95);
    const GArray *overview = found->overview;
    bool has_lower_bound = false;
    for (guint i = 0; i < overview->len; i++) {
        const YsOverviewPoint *point = &g_array_index(overview, YsOverviewPoint, i);
        ys_line_chart_add_point(acceptance, point->at, point->acceptance);
        ys_line_chart_add_point(wait, point->at, point->wait);
        has_lower_bound |= point->wait.is_lower_bound;
    }
    for (guint i = 0; i < found->thresholds->len; i++) {
        const YsThreshold *threshold = found->thresholds->pdata[i];
        mark(acceptance, found, threshold, threshold->condition->text);
        mark(wait, found, threshold, threshold->condition->text);
    }
    ys_page_add_heading(page, "The whole cluster");
    ys_page_add_text(page, "Upright lines mark the thresholds, and shading is a 95%% interval.%s",
                     has_lower_bound ? " Some waits are lower bounds, since some applications "
                                       "never started."
                                     : "");
    ys_page_add_line_chart(page, acceptance);
    ys_page_add_line_chart(page, wait);
}

static bool is_close(const YsThreshold *threshold, double at)
{
    return at >= threshold->value / CLOSE_REACH && at <= threshold->value * CLOSE_REACH;
}

static void add_search(YsPage *page, const YsThresholds *found, const YsThreshold *threshold)
{
    const YsCondition *condition = threshold->condition;
    const GArray *points = threshold->points;
    guint n_close = 0;
    for (guint i = 0; i < points->len; i++)
        n_close += is_close(threshold, g_array_index(points, YsThresholdPoint, i).at);

    g_autoptr(YsLineChart) chart = new_chart(found, condition->text, condition->metric);
    for (guint i = 0; i < points->len; i++) {
        const YsThresholdPoint *point = &g_array_index(points, YsThresholdPoint, i);
        if (n_close < FEWEST_CLOSE_POINTS || is_close(threshold, point->at))
            ys_line_chart_add_point(chart, point->at,
                                    point->refused ? (YsEstimate){.value = (double)NAN}
                                                   : point->metric);
    }
    g_autofree char *level = ys_describe_metric(condition->metric, condition->value);
    ys_line_chart_mark_y(chart, level, condition->value);
    mark(chart, found, threshold, "threshold");
    ys_page_add_line_chart(page, chart);
}

void ys_page_add_thresholds(YsPage *page, const YsScenario *scenario, const YsThresholds *found)
{
    g_autoptr(GArray) verdict = ys_threshold_verdict(scenario, found);
    ys_page_add_verdict(page, verdict);
    add_overview(page, found);

    g_autofree char *trials = ys_describe_count(found->trials, "trial");
    ys_page_add_heading(page, "Each condition");
    ys_page_add_text(page,
                     "The values that the search tried, in %s. Those far from a threshold have "
                     "fewer replications, or are left out.",
                     trials);
    for (guint i = 0; i < found->thresholds->len; i++)
        add_search(page, found, found->thresholds->pdata[i]);
    ys_page_add_queue_tree(page, scenario);
}
