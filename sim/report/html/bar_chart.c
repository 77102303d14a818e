/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Horizontal bars in labelled rows, with whiskers for intervals. */
#include <math.h>

#include "sim/report/html/charts.h"
#include "sim/report/html/svg.h"

enum {
    BAR_HEIGHT = 14,
    ROW_GAP = 8,
    FIGURE_GAP = 5,
    FIGURE_ROOM = 70, /* right of the longest bar */
};

struct YsBarChart {
    char *title;
    YsChartAxis axis;
    YsExtent extent;
    guint n_series;
    GString *legend;
    GPtrArray *labels;
    GArray *bars; /* of YsEstimate, row by row */
};

YsBarChart *ys_bar_chart_new(const char *title, YsChartAxis axis, const char *const *series)
{
    YsBarChart *chart = g_new(YsBarChart, 1);
    *chart = (YsBarChart){
        .title = g_strdup(title),
        .axis = axis,
        .n_series = series ? 0 : 1,
        .legend = g_string_new(NULL),
        .labels = g_ptr_array_new_with_free_func(g_free),
        .bars = g_array_new(FALSE, FALSE, sizeof(YsEstimate)),
    };
    for (; series && *series; series++)
        ys_legend_add(chart->legend, ys_colour(chart->n_series++), "block", *series);
    return chart;
}

void ys_bar_chart_free(YsBarChart *chart)
{
    g_free(chart->title);
    g_string_free(chart->legend, TRUE);
    g_ptr_array_unref(chart->labels);
    g_array_unref(chart->bars);
    g_free(chart);
}

void ys_bar_chart_add_row(YsBarChart *chart, const char *label, const YsEstimate *bars)
{
    g_ptr_array_add(chart->labels, g_strdup(label));
    g_array_append_vals(chart->bars, bars, chart->n_series);
    for (guint i = 0; i < chart->n_series; i++)
        ys_extent_cover_estimate(&chart->extent, bars[i]);
}

static void draw_whisker(GString *out, double from, double to, double y)
{
    ys_svg_line(out, "ink", (YsPixel){from, y}, (YsPixel){to, y});
    ys_svg_line(out, "ink", (YsPixel){from, y - 3}, (YsPixel){from, y + 3});
    ys_svg_line(out, "ink", (YsPixel){to, y - 3}, (YsPixel){to, y + 3});
}

static void draw_bar(GString *out, const YsScale *scale, YsEstimate bar, const char *colour,
                     double top)
{
    if (!isfinite(bar.value))
        return;
    double zero = ys_scale_place(scale, 0);
    double end = ys_scale_place(scale, bar.value);
    double middle = top + (BAR_HEIGHT / 2.0);
    ys_svg_box(out, colour, (YsBox){zero, top + 1, end, top + BAR_HEIGHT - 1});
    if (bar.low < bar.high) {
        end = MAX(end, ys_scale_place(scale, bar.high));
        draw_whisker(out, ys_scale_place(scale, bar.low), ys_scale_place(scale, bar.high), middle);
    }
    g_autofree char *value = ys_measure_format(scale->measure, bar.value);
    g_autofree char *figure = g_strconcat(bar.is_lower_bound ? ">=" : "", value, NULL);
    ys_svg_text(out, "ink", (YsPixel){MAX(zero, end) + FIGURE_GAP, middle}, "start", figure);
}

void ys_add_bar_chart(YsDocument *document, const YsBarChart *chart)
{
    if (!document->is_page || chart->labels->len == 0)
        return;
    double row_height = (chart->n_series * BAR_HEIGHT) + ROW_GAP;
    YsBox plot = {0, ROW_GAP, YS_CHART_WIDTH - FIGURE_ROOM,
                  ROW_GAP + (row_height * chart->labels->len)};
    for (guint row = 0; row < chart->labels->len; row++)
        plot.left = MAX(plot.left, ys_svg_label_width(chart->labels->pdata[row]));
    YsScale scale = ys_scale_fit(chart->axis, chart->extent, true, plot.left, plot.right);

    GString *out = document->body;
    ys_svg_open(out, chart->title, chart->legend,
                (YsPixel){YS_CHART_WIDTH, plot.bottom + YS_BOTTOM_AXIS_HEIGHT});
    ys_svg_bottom_axis(out, &scale, plot, chart->axis.title);
    for (guint row = 0; row < chart->labels->len; row++) {
        double top = plot.top + (row * row_height);
        ys_svg_row_label(out, (YsPixel){plot.left, top + (row_height / 2)},
                         chart->labels->pdata[row]);
        for (guint i = 0; i < chart->n_series; i++)
            draw_bar(out, &scale,
                     g_array_index(chart->bars, YsEstimate, (row * chart->n_series) + i),
                     ys_colour(i), top + (ROW_GAP / 2.0) + (i * BAR_HEIGHT));
    }
    double zero = ys_scale_place(&scale, 0);
    ys_svg_line(out, "faint", (YsPixel){zero, plot.top}, (YsPixel){zero, plot.bottom});
    ys_svg_close(out);
}
