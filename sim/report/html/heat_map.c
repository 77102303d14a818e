/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A grid of values as shades of one colour. */
#include <math.h>

#include "base/text/escape.h"
#include "sim/report/html/charts.h"
#include "sim/report/html/svg.h"

enum {
    TOP_MARGIN = 28, /* for the title of the rows */
    RIGHT_MARGIN = 24,
    TALLEST_CELL = 30,
    TALLEST_MAP = 720,
    TEXT_HEIGHT = 15,
    FIGURE_WIDTH = 52,
};

/* Up to this opacity, the page's ink stays readable on a cell. */
static const double PALEST = 0.06;
static const double STRONGEST = 0.65;

typedef struct {
    GString *out;
    const YsHeatMap *map;
    guint n_columns;
    guint n_rows;
    YsExtent extent;
    YsBox plot;
    YsPixel cell;
} Grid;

static double widest_label(const YsHeatAxis *axis)
{
    double width = 0;
    for (const char *const *label = axis->labels; *label; label++)
        width = MAX(width, ys_svg_label_width(*label));
    return width;
}

static double opacity_of(const Grid *grid, double value)
{
    YsExtent extent = grid->extent;
    if (extent.least == extent.most)
        return PALEST;
    double share = CLAMP((value - extent.least) / (extent.most - extent.least), 0, 1);
    return PALEST + ((STRONGEST - PALEST) * (grid->map->higher_is_better ? 1 - share : share));
}

static void add_shade(GString *legend, const Grid *grid, double value)
{
    g_autofree char *figure = ys_measure_format(grid->map->measure, value);
    g_string_append_printf(legend,
                           "<span><i class=\"c1 block\" style=\"opacity:%.2f\"></i>%s</span>",
                           opacity_of(grid, value), figure);
}

static GString *make_legend(const Grid *grid, bool has_missing)
{
    GString *legend = g_string_new(NULL);
    YsExtent extent = grid->extent;
    if (extent.least <= extent.most)
        add_shade(legend, grid, extent.least);
    if (extent.least < extent.most) {
        add_shade(legend, grid, (extent.least + extent.most) / 2);
        add_shade(legend, grid, extent.most);
    }
    if (has_missing)
        ys_legend_add(legend, "grid", "block", grid->map->missing);
    return legend;
}

static void draw_cell(const Grid *grid, guint row, guint column)
{
    const YsHeatMap *map = grid->map;
    double value = map->values[((size_t)row * grid->n_columns) + column];
    g_autofree char *figure = isfinite(value) ? ys_measure_format(map->measure, value) : NULL;
    g_autofree char *tip =
        g_strdup_printf("%s, %s: %s", map->rows.labels[row], map->columns.labels[column],
                        figure ? figure : map->missing);
    YsPixel corner = {grid->plot.left + (column * grid->cell.x),
                      grid->plot.top + (row * grid->cell.y)};
    double gap = MIN(grid->cell.x, grid->cell.y) > TEXT_HEIGHT ? 2 : 0;
    g_string_append_printf(grid->out, "<g fill-opacity=\"%.2f\">",
                           figure ? opacity_of(grid, value) : 1);
    ys_append_html_between(grid->out, "<title>", tip, "</title>");
    ys_svg_box(
        grid->out, figure ? "c1" : "grid",
        (YsBox){corner.x, corner.y, corner.x + grid->cell.x - gap, corner.y + grid->cell.y - gap});
    g_string_append(grid->out, "</g>");
    if (grid->cell.x >= FIGURE_WIDTH && grid->cell.y >= TEXT_HEIGHT)
        ys_svg_text(grid->out, "ink",
                    (YsPixel){corner.x + (grid->cell.x / 2), corner.y + (grid->cell.y / 2) - 1},
                    "middle", figure ? figure : "-");
}

/* Where they would run into each other, only every so many are shown. */
static void draw_labels(const Grid *grid)
{
    const YsHeatMap *map = grid->map;
    YsBox plot = grid->plot;
    guint every = (guint)ceil(TEXT_HEIGHT / grid->cell.y);
    for (guint row = 0; row < grid->n_rows; row += every)
        ys_svg_row_label(grid->out, (YsPixel){plot.left, plot.top + ((row + 0.5) * grid->cell.y)},
                         map->rows.labels[row]);
    every = (guint)ceil(widest_label(&map->columns) / grid->cell.x);
    for (guint column = 0; column < grid->n_columns; column += every)
        ys_svg_text(grid->out, "ink",
                    (YsPixel){plot.left + ((column + 0.5) * grid->cell.x), plot.bottom + 12},
                    "middle", map->columns.labels[column]);
    ys_svg_text(grid->out, "", (YsPixel){0, TOP_MARGIN / 2.0}, "start", map->rows.title);
    ys_svg_text(grid->out, "", (YsPixel){(plot.left + plot.right) / 2, plot.bottom + 32}, "middle",
                map->columns.title);
}

void ys_add_heat_map(YsDocument *document, const YsHeatMap *map)
{
    Grid grid = {
        .out = document->body,
        .map = map,
        .n_columns = g_strv_length(ys_unconst(map->columns.labels)),
        .n_rows = g_strv_length(ys_unconst(map->rows.labels)),
        .extent = YS_NO_EXTENT,
    };
    if (!document->is_page || grid.n_columns == 0 || grid.n_rows == 0)
        return;
    bool has_missing = false;
    for (size_t i = 0; i < (size_t)grid.n_rows * grid.n_columns; i++) {
        ys_extent_cover(&grid.extent, map->values[i]);
        has_missing |= !isfinite(map->values[i]);
    }
    double left = widest_label(&map->rows);
    grid.cell = (YsPixel){(YS_CHART_WIDTH - RIGHT_MARGIN - left) / grid.n_columns,
                          MIN(TALLEST_CELL, (double)TALLEST_MAP / grid.n_rows)};
    grid.plot = (YsBox){left, TOP_MARGIN, YS_CHART_WIDTH - RIGHT_MARGIN,
                        TOP_MARGIN + (grid.cell.y * grid.n_rows)};
    g_autoptr(GString) legend = make_legend(&grid, has_missing);
    ys_svg_open(grid.out, map->title, legend,
                (YsPixel){YS_CHART_WIDTH, grid.plot.bottom + YS_BOTTOM_AXIS_HEIGHT});
    for (guint row = 0; row < grid.n_rows; row++) {
        for (guint column = 0; column < grid.n_columns; column++)
            draw_cell(&grid, row, column);
    }
    draw_labels(&grid);
    ys_svg_close(grid.out);
}
