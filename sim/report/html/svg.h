/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the charts share: the frame, the legend, shapes and axes. Each `class` is styled in page.c.
 */
#pragma once

#include "sim/report/html/scale.h"

enum {
    YS_CHART_WIDTH = 880,
    YS_LETTER_WIDTH = 7,       /* on the wide side, since the reader's font is unknown */
    YS_BOTTOM_AXIS_HEIGHT = 42 /* with its title */
};

typedef struct {
    double x;
    double y;
} YsPixel;

typedef struct {
    double left;
    double top;
    double right;
    double bottom;
} YsBox;

/* The class of the nth colour. */
const char *ys_colour(unsigned index);

/* Appends a key to the markup of a legend. `shape` is "", "dashed", "upright" or "block". */
void ys_legend_add(GString *legend, const char *colour, const char *shape, const char *name);

/* A chart that is narrower than YS_CHART_WIDTH takes half of the page. */
void ys_svg_open(GString *out, const char *title, const GString *legend, YsPixel size);
void ys_svg_close(GString *out);

void ys_svg_line(GString *out, const char *class, YsPixel from, YsPixel to);
void ys_svg_box(GString *out, const char *class, YsBox box);

/* `anchor` is "start", "middle" or "end", and `at` is halfway up the letters. */
void ys_svg_text(GString *out, const char *class, YsPixel at, const char *anchor, const char *text);

/* The room that a label needs, with a gap after it. It has a limit, past which a label is cut. */
double ys_svg_label_width(const char *label);

/* A row's label, which ends shortly before `at`. */
void ys_svg_row_label(GString *out, YsPixel at, const char *label);

/* Grid lines across `plot`, with their figures outside it. `title` may be NULL. */
void ys_svg_bottom_axis(GString *out, const YsScale *scale, YsBox plot, const char *title);
void ys_svg_left_axis(GString *out, const YsScale *scale, YsBox plot, const char *title);
