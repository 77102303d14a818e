/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/report/html/svg.h"

#include "base/text/escape.h"
#include "sim/report/document.h"

enum {
    LONGEST_LABEL = 48,
    LABEL_GAP = 8
};

const char *ys_colour(unsigned index)
{
    static const char *const CLASSES[] = {"c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7"};
    return CLASSES[index % G_N_ELEMENTS(CLASSES)];
}

void ys_legend_add(GString *legend, const char *colour, const char *shape, const char *name)
{
    g_string_append_printf(legend, "<span><i class=\"%s %s\">", colour, shape);
    ys_append_html_between(legend, "</i>", name, "</span>");
}

void ys_svg_open(GString *out, const char *title, const GString *legend, YsPixel size)
{
    g_string_append(out, size.x < YS_CHART_WIDTH ? "<figure class=\"small\">" : "<figure>");
    ys_append_html_between(out, "<figcaption>", title, "</figcaption>\n");
    g_string_append_printf(out, "<div class=\"legend\">%s</div>\n<svg viewBox=\"0 0 %.0f %.0f\"",
                           legend->str, size.x, size.y);
    ys_append_html_between(out, " role=\"img\" aria-label=\"", title, "\">\n");
}

void ys_svg_close(GString *out)
{
    g_string_append(out, "</svg></figure>\n");
}

void ys_svg_line(GString *out, const char *class, YsPixel from, YsPixel to)
{
    g_string_append_printf(out,
                           "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>\n",
                           class, from.x, from.y, to.x, to.y);
}

void ys_svg_box(GString *out, const char *class, YsBox box)
{
    g_string_append_printf(
        out, "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n", class,
        MIN(box.left, box.right), box.top, ABS(box.right - box.left), box.bottom - box.top);
}

void ys_svg_text(GString *out, const char *class, YsPixel at, const char *anchor, const char *text)
{
    g_string_append_printf(out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">",
                           class, at.x, at.y + 4, anchor);
    ys_append_html_between(out, "", text, "</text>\n");
}

static char *cut_label(const char *label)
{
    g_autofree char *printable = ys_printable(label);
    return ys_cut_to_width(printable, LONGEST_LABEL);
}

double ys_svg_label_width(const char *label)
{
    g_autofree char *cut = cut_label(label);
    return (ys_text_width(cut) * YS_LETTER_WIDTH) + (2 * LABEL_GAP);
}

void ys_svg_row_label(GString *out, YsPixel at, const char *label)
{
    g_autofree char *cut = cut_label(label);
    ys_append_html_between(out, "<g><title>", label, "</title>");
    ys_svg_text(out, "ink", (YsPixel){at.x - LABEL_GAP, at.y}, "end", cut);
    g_string_append(out, "</g>\n");
}

void ys_svg_bottom_axis(GString *out, const YsScale *scale, YsBox plot, const char *title)
{
    for (unsigned i = 0; i < scale->n_ticks; i++) {
        double x = ys_scale_place(scale, scale->ticks[i]);
        g_autofree char *figure = ys_measure_format(scale->measure, scale->ticks[i]);
        ys_svg_line(out, "grid", (YsPixel){x, plot.top}, (YsPixel){x, plot.bottom + 4});
        ys_svg_text(out, "", (YsPixel){x, plot.bottom + 14}, "middle", figure);
    }
    g_autofree char *full =
        g_strconcat(title ? title : "", scale->is_logarithmic ? " (logarithmic)" : "", NULL);
    ys_svg_text(out, "", (YsPixel){(plot.left + plot.right) / 2, plot.bottom + 32}, "middle", full);
}

void ys_svg_left_axis(GString *out, const YsScale *scale, YsBox plot, const char *title)
{
    for (unsigned i = 0; i < scale->n_ticks; i++) {
        double y = ys_scale_place(scale, scale->ticks[i]);
        g_autofree char *figure = ys_measure_format(scale->measure, scale->ticks[i]);
        ys_svg_line(out, scale->ticks[i] == 0 ? "faint" : "grid", (YsPixel){plot.left, y},
                    (YsPixel){plot.right, y});
        ys_svg_text(out, "", (YsPixel){plot.left - LABEL_GAP, y}, "end", figure);
    }
    if (!title)
        return;
    g_string_append(out, "<g transform=\"rotate(-90)\">");
    ys_svg_text(out, "", (YsPixel){-(plot.top + plot.bottom) / 2, 8}, "middle", title);
    g_string_append(out, "</g>\n");
}
