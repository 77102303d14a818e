/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "sim/report/html/charts.h"
#include "tests/unit/html/suites.h"

static const char TAG[] = "<b>\"x</b>";
static const YsChartAxis AXIS = {.title = TAG};

static int count(YsDocument *document, const char *part)
{
    int found = 0;
    for (const char *at = document->body->str; (at = strstr(at, part)); at++)
        found++;
    return found;
}

static void assert_clean(YsDocument *document)
{
    ck_assert_int_gt(count(document, "&lt;b&gt;&quot;x"), 0);
    ck_assert_int_eq(count(document, "<b>") + count(document, "nan\"") + count(document, "nan "),
                     0);
}

START_TEST(a_line_breaks_where_it_has_no_value)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_PAGE);
    g_autoptr(YsLineChart) chart = ys_line_chart_new(TAG, AXIS, AXIS);
    ys_line_chart_add_line(chart, TAG, YS_LINE_PLAIN);
    ys_add_line_chart(document, chart);
    ck_assert_int_eq(count(document, "<svg"), 0);

    const YsEstimate values[] = {
        {1, 0, 2, false}, {.value = 2}, {.value = (double)NAN}, {.value = 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        ys_line_chart_add_point(chart, (double)i, values[i]);
    ys_line_chart_mark_x(chart, TAG, (YsEstimate){1, 0.5, HUGE_VAL, false});
    ys_add_line_chart(document, chart);
    ck_assert_int_eq(count(document, "<path d="), 2);
    ck_assert_int_eq(count(document, "<path class=\"band\""), 1);
    ck_assert_int_eq(count(document, "<circle"), 1);
    assert_clean(document);
}
END_TEST

START_TEST(bars_may_be_negative_or_missing)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_PAGE);
    g_autoptr(YsBarChart) chart = ys_bar_chart_new(TAG, AXIS, (const char *[]){TAG, "after", NULL});
    ys_bar_chart_add_row(chart, TAG,
                         (YsEstimate[]){{-3.25, -4, -3, false}, {.value = (double)NAN}});
    ys_add_bar_chart(document, chart);
    ck_assert_int_eq(count(document, "<rect"), 1);
    ck_assert_int_eq(count(document, "width=\"-"), 0);
    ck_assert_int_eq(count(document, ">-3.25<"), 1);
    assert_clean(document);
}
END_TEST

START_TEST(a_heat_map_is_strongest_at_its_worst_and_names_missing_cells)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_PAGE);
    YsHeatMap map = {
        .title = TAG,
        .columns = {TAG, (const char *[]){"a", "b", TAG, NULL}},
        .rows = {TAG, (const char *[]){"r", NULL}},
        .values = (double[]){0.25, 1, (double)NAN},
        .measure = YS_MEASURE_SHARE,
        .higher_is_better = true,
        .missing = "refused",
    };
    ys_add_heat_map(document, &map);
    ck_assert_int_eq(count(document, "\"0.65\"><title>r, a: 25%"), 1);
    ck_assert_int_eq(count(document, "refused"), 2);
    assert_clean(document);
}
END_TEST

START_TEST(a_terminal_shows_no_chart_and_no_fold)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_TERMINAL);
    g_autoptr(YsBarChart) chart = ys_bar_chart_new(TAG, AXIS, NULL);
    ys_bar_chart_add_row(chart, TAG, &(YsEstimate){.value = 1});
    ys_open_fold(document, TAG, false);
    ys_add_bar_chart(document, chart);
    ys_add_text(document, "text");
    ys_close_fold(document);
    ck_assert_str_eq(document->body->str, "text\n");
}
END_TEST

START_TEST(every_part_of_a_page_keeps_text_as_text)
{
    g_autoptr(YsDocument) document = ys_document_new(&YS_PAGE);
    g_autoptr(YsTable) table = YS_TABLE(TAG);
    ys_table_add(table, TAG);
    GArray *remarks = ys_remarks_new();
    ys_remarks_addf(remarks, "%s", TAG);
    ys_add_conclusion(document, remarks);
    ys_add_section(document, TAG);
    ys_add_item(document, TAG, "%s", TAG);
    ys_add_verbatim(document, "%s", TAG);
    ys_add_table(document, table);
    ck_assert_int_eq(count(document, "&lt;b&gt;"), 7);
    assert_clean(document);
}
END_TEST

Suite *ys_charts_suite(void)
{
    return YS_SUITE("charts", a_terminal_shows_no_chart_and_no_fold,
                    every_part_of_a_page_keeps_text_as_text, a_line_breaks_where_it_has_no_value,
                    bars_may_be_negative_or_missing,
                    a_heat_map_is_strongest_at_its_worst_and_names_missing_cells);
}
