/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `sweep` for people: the best and the worst point, charts (lines or bars for one
 * key, heat maps for more), and a row for each point. */
#include "sim/report/sweep/report.h"

#include <math.h>
#include <string.h>

#include "sim/report/html/charts.h"

enum {
    MOST_OPEN_ROWS = 40,
    MOST_MARKS = 4, /* beyond these, the gaps in a line show the refused points */
};

/* What a chart shows: a metric of the total, or what a requirement measures. */
typedef struct {
    YsMetricId id;
    const char *title;
    const YsSweptRequirement *requirement; /* NULL for the usual ones */
} Subject;

static const Subject USUAL[] = {
    {YS_METRIC_ACCEPTANCE_RATE, "Share accepted", NULL},
    {YS_METRIC_FINISH_RATE, "Share finished", NULL},
    {YS_METRIC_WAIT_P95, "Wait for the AM, p95", NULL},
};

static bool shows(const Subject *subject, const YsCondition *condition)
{
    if (subject->requirement)
        return subject->requirement->condition == condition;
    return condition->kind == YS_SCOPE_TOTAL && condition->metric == subject->id;
}

static const char *name_scope(const Subject *subject)
{
    const YsSweptRequirement *record = subject->requirement;
    if (!record || record->condition->kind == YS_SCOPE_TOTAL)
        return "total";
    return *record->condition->scope ? record->condition->scope : "the default partition";
}

static YsEstimate estimate_at(const YsOutcomes *outcomes, unsigned point, const Subject *subject)
{
    const YsPointOutcome *outcome = &outcomes->points[point];
    if (!outcome->has_run)
        return YS_NO_ESTIMATE;
    if (subject->requirement)
        return subject->requirement->estimates[point];
    if (subject->id == YS_METRIC_WAIT_P95)
        return outcome->wait_p95;
    return subject->id == YS_METRIC_FINISH_RATE ? outcome->finish_rate : outcome->acceptance_rate;
}

typedef struct {
    double x;
    unsigned point;
} Position;

static int by_x(const void *one, const void *other)
{
    double difference = ((const Position *)one)->x - ((const Position *)other)->x;
    return (difference > 0) - (difference < 0);
}

/* The Positions of a sweep's only key, from the left; NULL unless its values are all numbers. */
static GArray *place_points(const YsVaried *varied)
{
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(Position));
    for (guint point = 0; point < varied->values->len; point++) {
        Position position = {.point = point};
        if (!ys_key_info_parse(&varied->key, varied->values->pdata[point], YS_NOWHERE, &position.x,
                               NULL))
            return NULL;
        g_array_append_val(positions, position);
    }
    g_array_sort(positions, by_x);
    return g_steal_pointer(&positions);
}

static void add_line_chart(YsDocument *document, const YsOutcomes *outcomes,
                           const GArray *positions, const Subject *subject)
{
    const YsSweep *sweep = outcomes->sweep;
    const YsVaried *varied = ys_grid_varied(sweep->grid, 0);
    g_autoptr(YsLineChart) chart = ys_line_chart_new(
        subject->title, (YsChartAxis){varied->name, ys_measure_of_key(&varied->key), true},
        (YsChartAxis){NULL, ys_measure_of_metric(subject->id), false});
    g_autofree char *name = g_strconcat(
        name_scope(subject), sweep->replications > 1 ? ", with its 95% interval" : "", NULL);
    ys_line_chart_add_line(chart, name, YS_LINE_WITH_DOTS);
    unsigned n_marks = 0;
    for (guint i = 0; i < positions->len; i++) {
        Position at = g_array_index(positions, Position, i);
        ys_line_chart_add_point(chart, at.x, estimate_at(outcomes, at.point, subject));
        if (sweep->refusals[at.point] && n_marks++ < MOST_MARKS) {
            g_autofree char *label =
                g_strconcat("refused at ", ys_grid_value(sweep->grid, at.point, 0), NULL);
            ys_line_chart_mark_x(chart, label, (YsEstimate){.value = at.x});
        }
    }
    for (guint i = 0; i < outcomes->n_requirements; i++) {
        const YsCondition *condition = outcomes->requirements[i].condition;
        if (shows(subject, condition))
            ys_line_chart_mark_y(chart, condition->text, condition->value);
    }
    ys_add_line_chart(document, chart);
}

static void add_bar_chart(YsDocument *document, const YsOutcomes *outcomes, const Subject *subject)
{
    const YsSweep *sweep = outcomes->sweep;
    g_autoptr(YsBarChart) chart = ys_bar_chart_new(
        subject->title, (YsChartAxis){NULL, ys_measure_of_metric(subject->id), false}, NULL);
    for (unsigned point = 0; point < sweep->grid->n_points; point++) {
        g_autofree char *label = g_strconcat(ys_grid_value(sweep->grid, point, 0),
                                             sweep->refusals[point] ? " (refused)" : "", NULL);
        YsEstimate estimate = estimate_at(outcomes, point, subject);
        ys_bar_chart_add_row(chart, label, &estimate);
    }
    ys_add_bar_chart(document, chart);
}

/* Lists the combinations of the keys from `first` up to `end`, which are `stride` points apart. */
static char **label_points(const YsGrid *grid, guint first, guint end, unsigned count,
                           unsigned stride)
{
    char **labels = g_new0(char *, count + 1);
    for (unsigned i = 0; i < count; i++) {
        GString *label = g_string_new(NULL);
        for (guint key = first; key < end; key++)
            g_string_append_printf(label, "%s%s", key > first ? ", " : "",
                                   ys_grid_value(grid, i * stride, key));
        labels[i] = g_string_free(label, FALSE);
    }
    return labels;
}

/* The last key runs across, and the combinations of the others run down. */
static void add_heat_map(YsDocument *document, const YsOutcomes *outcomes, const Subject *subject)
{
    const YsGrid *grid = outcomes->sweep->grid;
    guint last = grid->varied->len - 1;
    unsigned width = ys_grid_varied(grid, last)->values->len;
    g_auto(GStrv) columns = label_points(grid, last, last + 1, width, 1);
    g_auto(GStrv) rows = label_points(grid, 0, last, grid->n_points / width, width);
    g_autoptr(GString) rows_title = g_string_new(NULL);
    for (guint key = 0; key < last; key++)
        g_string_append_printf(rows_title, "%s%s", key > 0 ? ", " : "",
                               ys_grid_varied(grid, key)->name);
    g_autofree double *values = g_new(double, grid->n_points);
    bool has_undefined = false;
    for (unsigned point = 0; point < grid->n_points; point++) {
        values[point] = estimate_at(outcomes, point, subject).value;
        has_undefined |= outcomes->points[point].has_run && isnan(values[point]);
    }
    YsHeatMap map = {.title = subject->title,
                     .columns = {ys_grid_varied(grid, last)->name, (const char *const *)columns},
                     .rows = {rows_title->str, (const char *const *)rows},
                     .values = values,
                     .measure = ys_measure_of_metric(subject->id),
                     .higher_is_better = ys_metric(subject->id)->higher_is_better,
                     .missing = has_undefined ? "refused, or no value" : "refused"};
    ys_add_heat_map(document, &map);
}

static void add_chart(YsDocument *document, const YsOutcomes *outcomes, const Subject *subject)
{
    const YsGrid *grid = outcomes->sweep->grid;
    bool has_one_key = grid->varied->len == 1;
    g_autoptr(GArray) positions = has_one_key ? place_points(ys_grid_varied(grid, 0)) : NULL;
    if (positions)
        add_line_chart(document, outcomes, positions, subject);
    else if (has_one_key)
        add_bar_chart(document, outcomes, subject);
    else
        add_heat_map(document, outcomes, subject);
}

static void add_charts(YsDocument *document, const YsOutcomes *outcomes)
{
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL); i++)
        add_chart(document, outcomes, &USUAL[i]);
    for (guint i = 0; i < outcomes->n_requirements; i++) {
        const YsSweptRequirement *record = &outcomes->requirements[i];
        bool is_shown = false;
        for (size_t k = 0; k < G_N_ELEMENTS(USUAL); k++)
            is_shown |= shows(&USUAL[k], record->condition);
        if (!is_shown)
            add_chart(document, outcomes,
                      &(Subject){record->condition->metric, record->condition->text, record});
    }
}

/* The verdict and the table */

char *ys_describe_failures(const YsOutcomes *outcomes, const YsSweptRequirement *record)
{
    const YsCondition *condition = record->condition;
    g_autofree char *all = ys_describe_count(outcomes->sweep->runnable->len, "point");
    g_autofree char *place = ys_grid_describe(outcomes->sweep->grid, record->first_failure);
    g_autofree char *value = ys_describe_metric(condition->metric, record->measured);
    return g_strdup_printf("%s fails at %u of %s, first at %s, where %s is %s.", condition->text,
                           record->n_failures, all, place, ys_metric(condition->metric)->name,
                           value);
}

char *ys_describe_refusals(const YsSweep *sweep)
{
    unsigned n_refused = sweep->grid->n_points - sweep->runnable->len;
    if (n_refused == 0)
        return NULL;
    unsigned first = 0;
    while (!sweep->refusals[first])
        first++;
    const char *reason = sweep->refusals[first];
    g_autofree char *all = ys_describe_count(sweep->grid->n_points, "point");
    g_autofree char *place = ys_grid_describe(sweep->grid, first);
    return g_strdup_printf("Hadoop would not start at %u of %s. At %s: %.*s", n_refused, all, place,
                           (int)strcspn(reason, "\n"), reason);
}

/* Where nothing was accepted, nothing waited. */
static bool waits_longer(const YsPointOutcome *one, const YsPointOutcome *other)
{
    return fmax(one->wait_p95.value, 0) > fmax(other->wait_p95.value, 0);
}

/* By the share that finished, then by the wait. */
static bool is_worse(const YsPointOutcome *one, const YsPointOutcome *other)
{
    if (one->finish_rate.value != other->finish_rate.value)
        return one->finish_rate.value < other->finish_rate.value;
    return waits_longer(one, other);
}

/* Of the points with submissions. Among equals, the first counts. */
typedef struct {
    unsigned n_points;
    unsigned n_troubled;
    unsigned n_unsteady;
    bool has_lower_bounds;
    unsigned best;
    unsigned worst;
    unsigned slowest; /* by the wait alone */
} Ranking;

static Ranking rank_points(const YsOutcomes *outcomes)
{
    Ranking ranking = {0};
    const YsPointOutcome *points = outcomes->points;
    for (unsigned point = 0; point < outcomes->sweep->grid->n_points; point++) {
        const YsPointOutcome *outcome = &points[point];
        if (!outcome->has_run || outcome->submitted.value == 0)
            continue;
        if (ranking.n_points == 0 || is_worse(&points[ranking.best], outcome))
            ranking.best = point;
        if (ranking.n_points == 0 || is_worse(outcome, &points[ranking.worst]))
            ranking.worst = point;
        if (ranking.n_points == 0 || waits_longer(outcome, &points[ranking.slowest]))
            ranking.slowest = point;
        ranking.n_points++;
        ranking.n_troubled += outcome->cause || outcome->finish_rate.value < 1;
        ranking.n_unsteady += outcome->is_unsteady;
        ranking.has_lower_bounds |= outcome->wait_p95.is_lower_bound;
    }
    return ranking;
}

/* "80% accepted, 78% finished and a wait p95 of 2min" */
static char *describe_figures(const YsPointOutcome *outcome)
{
    g_autofree char *accepted =
        ys_describe_estimate(YS_METRIC_ACCEPTANCE_RATE, outcome->acceptance_rate);
    g_autofree char *finished = ys_describe_estimate(YS_METRIC_FINISH_RATE, outcome->finish_rate);
    g_autofree char *wait = ys_describe_estimate(YS_METRIC_WAIT_P95, outcome->wait_p95);
    return g_strdup_printf("%s accepted, %s finished%s%s%s", accepted, finished,
                           *wait ? ", wait p95 " : "", wait,
                           outcome->is_stuck ? ", some stuck for ever" : "");
}

static void add_cause(GArray *remarks, const YsOutcomes *outcomes, unsigned point)
{
    const YsCause *cause = outcomes->points[point].cause;
    if (!cause)
        return;
    g_autoptr(YsScenario) scenario = ys_grid_scenario(outcomes->sweep->grid, point, NULL, NULL);
    g_autofree char *place = ys_grid_describe(outcomes->sweep->grid, point);
    g_autofree char *lead = g_strdup_printf("Applications suffer most at %s", place);
    ys_remarks_add(remarks, lead, cause, scenario->draft);
}

static void add_extremes(GArray *remarks, const YsOutcomes *outcomes, Ranking ranking)
{
    const YsPointOutcome *points = outcomes->points;
    g_autofree char *best = describe_figures(&points[ranking.best]);
    g_autofree char *worst = describe_figures(&points[ranking.worst]);
    g_autofree char *best_place = ys_grid_describe(outcomes->sweep->grid, ranking.best);
    g_autofree char *worst_place = ys_grid_describe(outcomes->sweep->grid, ranking.worst);
    if (ranking.n_points == 1)
        ys_remarks_addf(remarks, "At %s: %s.", best_place, best);
    else if (ranking.best == ranking.worst)
        ys_remarks_addf(remarks, "The points are alike in total: %s.", best);
    else if (points[ranking.best].finish_rate.value == points[ranking.worst].finish_rate.value)
        ys_remarks_addf(remarks, "The wait is shortest at %s (%s), and longest at %s (%s).",
                        best_place, best, worst_place, worst);
    else
        ys_remarks_addf(remarks,
                        "The share that finishes is highest at %s (%s), and lowest at %s (%s).",
                        best_place, best, worst_place, worst);
}

/* The point that finishes the most may do so by making everything wait, which must be said. */
static void add_slowest(GArray *remarks, const YsOutcomes *outcomes, Ranking ranking)
{
    const YsPointOutcome *slowest = &outcomes->points[ranking.slowest];
    if (!slowest->cause || !waits_longer(slowest, &outcomes->points[ranking.worst]))
        return;
    g_autofree char *place = ys_grid_describe(outcomes->sweep->grid, ranking.slowest);
    g_autofree char *wait = ys_describe_estimate(YS_METRIC_WAIT_P95, slowest->wait_p95);
    ys_remarks_addf(remarks, "The wait is longest at %s, with a p95 of %s.", place, wait);
}

static void add_findings(GArray *remarks, const YsOutcomes *outcomes, Ranking ranking)
{
    add_extremes(remarks, outcomes, ranking);
    add_cause(remarks, outcomes, ranking.worst);
    add_slowest(remarks, outcomes, ranking);
    g_autofree char *all = ys_describe_count(ranking.n_points, "point");
    if (ranking.n_troubled == 0)
        ys_remarks_addf(remarks, "At no point was anything rejected, or held by a limit.");
    if (ranking.n_unsteady > 0)
        ys_remarks_addf(remarks,
                        "At %u of %s there is no steady state: the backlog keeps growing, so the "
                        "figures depend on the length of the run.",
                        ranking.n_unsteady, all);
}

static void add_requirements(GArray *remarks, const YsOutcomes *outcomes)
{
    for (guint i = 0; i < outcomes->n_requirements; i++) {
        const YsSweptRequirement *record = &outcomes->requirements[i];
        g_autofree char *failures =
            record->n_failures > 0 ? ys_describe_failures(outcomes, record) : NULL;
        if (failures)
            ys_remarks_addf(remarks, "%s", failures);
        else
            ys_remarks_addf(remarks, "%s holds at every point that ran.", record->condition->text);
    }
}

static GArray *sweep_verdict(const YsOutcomes *outcomes)
{
    GArray *remarks = ys_remarks_new();
    Ranking ranking = rank_points(outcomes);
    bool has_run = outcomes->sweep->runnable->len > 0;
    if (ranking.n_points > 0)
        add_findings(remarks, outcomes, ranking);
    else if (has_run)
        ys_remarks_addf(remarks, "Nothing was submitted at any point. Check the load, run.length "
                                 "and run.warmup.");
    if (has_run)
        add_requirements(remarks, outcomes);
    g_autofree char *refusals = ys_describe_refusals(outcomes->sweep);
    if (refusals)
        ys_remarks_addf(remarks, "%s", refusals);
    return remarks;
}

static YsTable *start_table(const YsGrid *grid)
{
    static const char *const FIGURES[] = {">submitted", ">accepted", ">finished", ">wait p95",
                                          "main limit", "note",      NULL};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < grid->varied->len; i++)
        g_strv_builder_add(builder, ys_grid_varied(grid, i)->name);
    g_strv_builder_addv(builder, ys_unconst(FIGURES));
    g_auto(GStrv) titles = g_strv_builder_end(builder);
    return ys_table_new((const char *const *)titles);
}

static char *describe_state(const YsPointOutcome *outcome)
{
    if (!outcome->has_run)
        return g_strdup("refused");
    const char *state = outcome->is_unsteady ? "backlog grows" : "";
    if (outcome->is_stuck)
        state = "stuck";
    if (outcome->meets_requirements)
        return g_strdup(state);
    return g_strconcat(state, *state ? ", " : "", "fails --require", NULL);
}

static void add_figure(YsTable *table, const YsPointOutcome *outcome, YsMetricId id,
                       YsEstimate estimate)
{
    ys_table_take(table, outcome->has_run ? ys_describe_estimate(id, estimate) : NULL);
}

static YsTable *sweep_table(const YsOutcomes *outcomes)
{
    const YsGrid *grid = outcomes->sweep->grid;
    YsTable *table = start_table(grid);
    for (unsigned point = 0; point < grid->n_points; point++) {
        const YsPointOutcome *outcome = &outcomes->points[point];
        for (guint i = 0; i < grid->varied->len; i++)
            ys_table_add(table, ys_grid_value(grid, point, i));
        add_figure(table, outcome, YS_METRIC_SUBMITTED, outcome->submitted);
        add_figure(table, outcome, YS_METRIC_ACCEPTANCE_RATE, outcome->acceptance_rate);
        add_figure(table, outcome, YS_METRIC_FINISH_RATE, outcome->finish_rate);
        add_figure(table, outcome, YS_METRIC_WAIT_P95, outcome->wait_p95);
        ys_table_add(table, outcome->cause ? ys_limit_name(outcome->cause->limit) : "");
        ys_table_take(table, describe_state(outcome));
    }
    return table;
}

static char *sweep_method(const YsOutcomes *outcomes)
{
    const YsSweep *sweep = outcomes->sweep;
    if (!outcomes->version)
        return g_strdup("No point ran.");
    GString *text = g_string_new(NULL);
    if (rank_points(outcomes).has_lower_bounds)
        g_string_append(text, "A wait with >= is a lower bound: some applications never started. ");
    g_string_append_printf(text, "Hadoop %s, seed %" G_GUINT64_FORMAT,
                           outcomes->versions_differ ? "as listed" : outcomes->version->name,
                           sweep->options->seed);
    if (sweep->replications > 1)
        g_string_append_printf(text,
                               "; %u replications, with the same random numbers at each point",
                               sweep->replications);
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

static void describe(YsDocument *document, const void *subject)
{
    const YsOutcomes *outcomes = subject;
    g_autoptr(YsTable) table = sweep_table(outcomes);
    g_autofree char *method = sweep_method(outcomes);
    ys_add_conclusion(document, sweep_verdict(outcomes));
    if (document->is_page && outcomes->sweep->runnable->len > 0)
        add_charts(document, outcomes);
    ys_add_section(document, NULL);
    ys_open_fold(document, "Every point", outcomes->sweep->grid->n_points <= MOST_OPEN_ROWS);
    ys_add_table(document, table);
    ys_close_fold(document);
    ys_add_section(document, NULL);
    ys_add_text(document, "%s", method);
    if (outcomes->version && !document->is_page)
        ys_add_text(document, "--format csv has every queue and metric.");
}

YsReport ys_sweep_report(const YsOutcomes *outcomes, YsData *begun)
{
    return (YsReport){"How the results move over a range of settings", describe, ys_put_sweep_end,
                      outcomes, begun};
}
