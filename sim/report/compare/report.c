/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `compare` for people: the verdict, charts of who gains and loses, and tables of
 * what differs. */
#include "sim/report/compare/report.h"

#include <math.h>

#include "base/text/units.h"
#include "sim/report/html/charts.h"
#include "sim/report/parts.h"

enum {
    LETTERS_OF_CONTEXT = 4,
    MOST_BARS = 12,
};

typedef struct {
    guint rows;    /* of each table */
    glong letters; /* of a setting's value */
} Room;

static const Room ON_TERMINAL = {.rows = 10, .letters = 18};
static const Room ON_PAGE = {.rows = 30, .letters = 400};

typedef struct {
    Room room;
    YsTable *table;
    guint n_rows; /* that there are, shown or not */
    char *note;   /* sentences to follow the table, or NULL */
} Section;

/* Counts a row, and tells whether there is room to show it. */
static bool admit_row(Section *section)
{
    return ++section->n_rows <= section->room.rows;
}

static char *describe_interval(YsMetricId id, YsEstimate rise)
{
    if (!(rise.low < rise.high))
        return g_strdup("");
    g_autofree char *low = ys_describe_rise(id, rise.low);
    g_autofree char *high = ys_describe_rise(id, rise.high);
    return g_strdup_printf("%.*s to %.*s", (int)strcspn(low, " "), low, (int)strcspn(high, " "),
                           high);
}

static void add_metric(YsTable *table, const YsScopeChange *change, YsMetricId id)
{
    YsEstimate rise = ys_change_estimate(change, id);
    ys_table_add(table, ys_metric_label(id));
    ys_table_take(table, ys_describe_side(change, YS_BEFORE, id));
    ys_table_take(table, ys_describe_side(change, YS_AFTER, id));
    ys_table_take(table, isnan(rise.value) ? g_strdup("-") : ys_describe_rise(id, rise.value));
    ys_table_take(table, describe_interval(id, rise));
}

static void fill_totals(Section *section, const YsComparison *comparison)
{
    static const YsMetricId SHOWN[] = {YS_METRIC_ACCEPTED,       YS_METRIC_REJECTED,
                                       YS_METRIC_FINISHED,       YS_METRIC_WAIT_P95,
                                       YS_METRIC_TURNAROUND_P95, YS_METRIC_MEMORY_UTILISATION};
    section->table = YS_TABLE("metric", ">before", ">after", ">change", ">95% interval");
    for (size_t i = 0; i < G_N_ELEMENTS(SHOWN) && admit_row(section); i++)
        add_metric(section->table, ys_comparison_total(comparison), SHOWN[i]);
}

/* Of the affected scopes, at most `most`, with room for both losses and gains. */
static GPtrArray *changes_shortlist(const GPtrArray *affected, guint most)
{
    guint n_worse = 0;
    while (n_worse < affected->len &&
           ((const YsScopeChange *)affected->pdata[n_worse])->effect < YS_EFFECT_GAINS)
        n_worse++;
    guint room_for_worse = most - MIN(affected->len - n_worse, most / 3);
    GPtrArray *shown = g_ptr_array_new();
    for (guint i = 0; i < affected->len && shown->len < most; i++) {
        if (i < room_for_worse || i >= n_worse)
            g_ptr_array_add(shown, affected->pdata[i]);
    }
    return shown;
}

static void fill_scopes(Section *section, const YsComparison *comparison, YsScopeKind kind)
{
    g_autoptr(GPtrArray) affected = ys_comparison_affected(comparison, kind);
    g_autoptr(GPtrArray) shown = changes_shortlist(affected, section->room.rows);
    section->n_rows = affected->len;
    section->table = YS_TABLE(kind == YS_SCOPE_QUEUE ? "queue" : "user", "effect", "on", ">before",
                              ">after", ">change", ">95% interval");
    for (guint i = 0; i < shown->len; i++) {
        const YsScopeChange *change = shown->pdata[i];
        ys_table_add(section->table, change->name);
        ys_table_add(section->table, ys_effect_name(change->effect));
        add_metric(section->table, change, change->decided_by);
    }
}

static void fill_queues(Section *section, const YsComparison *comparison)
{
    fill_scopes(section, comparison, YS_SCOPE_QUEUE);
}

static void fill_users(Section *section, const YsComparison *comparison)
{
    fill_scopes(section, comparison, YS_SCOPE_USER);
}

/* A long value, such as an ACL, is shown from shortly before its first difference. */
static char *abridge_setting(const YsSettingChange *change, YsSide side, glong most_letters)
{
    g_autofree char *raw = ys_describe_setting(change, side);
    g_autofree char *whole = g_utf8_make_valid(raw, -1);
    g_autofree char *other = ys_describe_setting(change, side == YS_AFTER ? YS_BEFORE : YS_AFTER);
    glong length = g_utf8_strlen(whole, -1);
    if (length <= most_letters)
        return g_steal_pointer(&whole);
    gssize same = 0;
    while (whole[same] && whole[same] == other[same])
        same++;
    glong from = MAX(0, g_utf8_strlen(whole, same) - LETTERS_OF_CONTEXT);
    glong to = MIN(length, from + most_letters);
    g_autofree char *part = g_utf8_substring(whole, from, to);
    return g_strconcat(from > 0 ? "..." : "", part, to < length ? "..." : "", NULL);
}

static void fill_settings(Section *section, const YsComparison *comparison)
{
    section->table = YS_TABLE("setting", "before", "after", "where");
    for (guint i = 0; i < comparison->settings->len; i++) {
        const YsSettingChange *change = &g_array_index(comparison->settings, YsSettingChange, i);
        if (!admit_row(section))
            continue;
        ys_table_add(section->table, ys_short_key(change->key));
        ys_table_take(section->table, abridge_setting(change, YS_BEFORE, section->room.letters));
        ys_table_take(section->table, abridge_setting(change, YS_AFTER, section->room.letters));
        ys_table_take(section->table, ys_describe_setting_origin(change));
    }
    if (section->n_rows == 0)
        section->note = g_strdup("No setting differs.");
}

/* Vcores mostly move with memory, and then say nothing new. */
static bool repeats_memory(const GArray *limits, guint index)
{
    const YsLimitChange *limit = &g_array_index(limits, YsLimitChange, index);
    return index > 0 && ys_allowance_is_vcores(limit->allowance) &&
           limit[-1].allowance + 1 == limit->allowance &&
           g_str_equal(limit[-1].queue, limit->queue) &&
           g_str_equal(limit[-1].partition, limit->partition);
}

static void add_limits(Section *section, const YsComparison *comparison, YsEffect effect)
{
    for (guint i = 0; i < comparison->limits->len; i++) {
        const YsLimitChange *limit = &g_array_index(comparison->limits, YsLimitChange, i);
        const YsScopeChange *queue =
            ys_pairing_find(comparison->pairing, YS_SCOPE_QUEUE, limit->queue);
        if ((queue ? queue->effect : YS_EFFECT_NONE) != effect ||
            repeats_memory(comparison->limits, i) || !admit_row(section))
            continue;
        ys_table_add(section->table, limit->queue);
        ys_table_add(section->table, limit->partition);
        ys_table_add(section->table, ys_allowance_label(limit->allowance));
        ys_table_take(section->table, ys_describe_allowance(limit, YS_BEFORE));
        ys_table_take(section->table, ys_describe_allowance(limit, YS_AFTER));
    }
}

static void fill_limits(Section *section, const YsComparison *comparison)
{
    section->table = YS_TABLE("queue", "partition", "limit", ">before", ">after");
    for (YsEffect effect = 0; effect < YS_N_EFFECTS; effect++)
        add_limits(section, comparison, effect);
}

static char *describe_matching(const YsComparison *comparison)
{
    const YsApplicationChanges *applications = comparison->applications;
    g_autofree char *changed = ys_format_whole(applications->n_changed);
    g_autofree char *matched = ys_describe_count((double)applications->n_matched, "application");
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "The fate changed for %s of %s%s%s.", changed, matched,
                           applications->is_partial ? " at the start" : "",
                           comparison->replications > 1 ? " in the first replication" : "");
    for (YsSide side = 0; side < YS_N_SIDES; side++) {
        g_autofree char *count = ys_format_whole(applications->n_unmatched[side]);
        if (applications->n_unmatched[side] > 0)
            g_string_append_printf(text, " Submitted only %s: %s.", ys_side_name(side), count);
    }
    return g_string_free(text, FALSE);
}

static void fill_fate_kinds(Section *section, const YsComparison *comparison)
{
    const GArray *kinds = comparison->applications->kinds;
    section->table = YS_TABLE(">applications", "before", "after");
    section->note = describe_matching(comparison);
    for (guint i = 0; i < kinds->len; i++) {
        const YsChangeGroup *kind = &g_array_index(kinds, YsChangeGroup, i);
        if (!admit_row(section))
            continue;
        ys_table_take(section->table, ys_format_whole(kind->count));
        ys_table_take(section->table, ys_describe_fate_kind(kind, YS_BEFORE));
        ys_table_take(section->table, ys_describe_fate_kind(kind, YS_AFTER));
    }
}

static void add_example(YsTable *table, const YsApplicationPair *pair, YsDifference turn)
{
    const YsApplicationEnd *before = pair->sides[YS_BEFORE];
    const YsApplicationEnd *after = pair->sides[YS_AFTER];
    ys_table_take(table, g_strdup_printf("%d", after->number));
    ys_table_take(table, ys_format_time(after->submit));
    ys_table_add(table, after->user);
    ys_table_add(table, *after->queue ? after->queue : before->queue);
    ys_table_take(table, ys_describe_fate(before, turn));
    ys_table_take(table, ys_describe_fate(after, turn));
}

static void fill_examples(Section *section, const YsComparison *comparison)
{
    const GArray *kinds = comparison->applications->kinds;
    guint most_of_a_kind = MAX(1, section->room.rows / MAX(kinds->len, 1));
    section->table = YS_TABLE(">app", ">submitted", "user", "queue", "before", "after");
    for (guint i = 0; i < MIN(kinds->len, section->room.rows); i++) {
        const YsChangeGroup *kind = &g_array_index(kinds, YsChangeGroup, i);
        for (guint k = 0; k < MIN(kind->count, most_of_a_kind) && admit_row(section); k++)
            add_example(section->table, &kind->examples[k], kind->difference);
    }
}

static const char *name_direction(YsMetricId id)
{
    if (id == YS_METRIC_SUBMITTED)
        return "after minus before";
    return ys_metric(id)->higher_is_better ? "after minus before: right is better"
                                           : "after minus before: left is better";
}

/* The scopes that gain or lose on this metric. */
static void add_effects_on(YsDocument *document, const GPtrArray *changes, YsMetricId id,
                           const char *by)
{
    g_autofree char *title = g_strdup_printf("Change in %s, by %s", ys_metric_label(id), by);
    YsChartAxis axis = {.title = name_direction(id), .measure = ys_measure_of_metric(id)};
    g_autoptr(YsBarChart) chart = ys_bar_chart_new(title, axis, NULL);
    for (guint i = 0; i < changes->len; i++) {
        const YsScopeChange *change = changes->pdata[i];
        if (change->decided_by != id)
            continue;
        YsEstimate rise = ys_change_estimate(change, id);
        g_autofree char *label = g_strjoin(" ", change->name, ys_effect_name(change->effect), NULL);
        ys_bar_chart_add_row(chart, label, &rise);
    }
    ys_add_bar_chart(document, chart);
}

static void add_effects(YsDocument *document, const YsComparison *comparison, YsScopeKind kind)
{
    g_autoptr(GPtrArray) affected = ys_comparison_affected(comparison, kind);
    g_autoptr(GPtrArray) shown = changes_shortlist(affected, MOST_BARS);
    g_autofree char *by =
        g_strconcat(kind == YS_SCOPE_QUEUE ? "queue" : "user",
                    comparison->replications > 1 ? ", with 95% intervals" : "", NULL);
    for (YsMetricId id = 0; id < YS_N_METRICS; id++)
        add_effects_on(document, shown, id, by);
}

static void add_charts(YsDocument *document, const YsComparison *comparison)
{
    const YsScope *const *totals = ys_comparison_total(comparison)->sides;
    const char *const sides[] = {ys_side_name(YS_BEFORE), ys_side_name(YS_AFTER), NULL};
    add_effects(document, comparison, YS_SCOPE_QUEUE);
    add_effects(document, comparison, YS_SCOPE_USER);
    ys_add_limit_bars(document, "Rejections by limit", YS_HARM_REJECTED, totals, sides);
    ys_add_limit_bars(document, "Holds by limit", YS_HARM_HELD, totals, sides);
}

static void add_section(YsDocument *document, const char *heading, const Section *section)
{
    if (section->n_rows == 0 && !section->note)
        return;
    ys_add_section(document, section->n_rows > 0 || document->is_page ? heading : NULL);
    ys_add_table(document, section->table);
    if (section->n_rows > section->room.rows) {
        g_autofree char *count =
            ys_describe_count(section->n_rows - section->room.rows, "more row");
        ys_add_text(document, "--format json has %s.%s%s", count, section->note ? " " : "",
                    section->note ? section->note : "");
    } else if (section->note) {
        ys_add_text(document, "%s", section->note);
    }
}

static const struct {
    const char *heading;
    void (*fill)(Section *section, const YsComparison *comparison);
} SECTIONS[] = {
    {"The whole cluster:", fill_totals},
    {"Queues that gain or lose:", fill_queues},
    {"Users who gain or lose:", fill_users},
    {"Settings that differ:", fill_settings},
    {"Limits that differ:", fill_limits},
    {"Applications whose fate changed:", fill_fate_kinds},
    {"The first of each kind:", fill_examples},
};

static void describe(YsDocument *document, const void *subject)
{
    const YsComparison *comparison = subject;
    ys_add_conclusion(document, ys_comparison_verdict(comparison));
    add_charts(document, comparison);
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
        Section section = {.room = document->is_page ? ON_PAGE : ON_TERMINAL};
        SECTIONS[i].fill(&section, comparison);
        add_section(document, SECTIONS[i].heading, &section);
        ys_table_free(section.table);
        g_free(section.note);
    }
    g_autofree char *method = ys_comparison_method(comparison);
    ys_add_section(document, NULL);
    ys_add_text(document, "%s", method);
}

YsReport ys_comparison_report(const YsComparison *comparison)
{
    return (YsReport){"Who gains and who loses", describe, ys_put_comparison, comparison, NULL};
}
