/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A document as plain text: wrapped paragraphs and aligned tables, without charts or colour. */
#include "base/text/escape.h"
#include "sim/report/document.h"

enum {
    GAP = 2,
    NARROWEST_CUT = 20
};

static const char ELLIPSIS[] = "...";

int ys_text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

/* Wraps at spaces, with later lines indented as far as the first. A word that is too long, such as
 * a key, stays whole so that it can be copied. */
static void append_paragraph(GString *out, const char *lead, const char *text)
{
    g_autofree char *printable = ys_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    int indent = ys_text_width(lead);
    int column = indent;
    g_string_append(out, lead);
    for (char **word = words; *word; word++) {
        int width = ys_text_width(*word);
        if (word != words && column + 1 + width > YS_TERMINAL_WIDTH) {
            g_string_append_printf(out, "\n%*s", indent, "");
            column = indent;
        } else if (word != words) {
            g_string_append_c(out, ' ');
            column++;
        }
        g_string_append(out, *word);
        column += width;
    }
    g_string_append_c(out, '\n');
}

/* The longest names lose their beginnings. Columns that are flush right hold figures, and are never
 * cut. */
static void fit_to_page(const YsTable *table, int *widths)
{
    int excess = -GAP - YS_TERMINAL_WIDTH;
    for (guint i = 0; i < table->n_columns; i++)
        excess += widths[i] > 0 ? widths[i] + GAP : 0;
    for (; excess > 0; excess--) {
        int *widest = NULL;
        for (guint i = 0; i < table->n_columns; i++) {
            if (!table->flush_right[i] && widths[i] > (widest ? *widest : NARROWEST_CUT))
                widest = &widths[i];
        }
        if (!widest)
            return;
        (*widest)--;
    }
}

/* The end of a queue's path tells more than its beginning. */
char *ys_cut_to_width(const char *text, int width)
{
    if (ys_text_width(text) <= width)
        return g_strdup(text);
    const char *kept = text + strlen(text);
    while (ys_text_width(g_utf8_prev_char(kept)) <= width - ys_text_width(ELLIPSIS))
        kept = g_utf8_prev_char(kept);
    return g_strconcat(ELLIPSIS, kept, NULL);
}

static void append_row(GString *out, const YsTable *table, guint first_cell, const int *widths)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < table->n_columns; i++) {
        if (widths[i] == 0)
            continue;
        g_autofree char *text = ys_cut_to_width(table->cells->pdata[first_cell + i], widths[i]);
        int spare = widths[i] - ys_text_width(text);
        int before = table->flush_right[i] ? spare : 0;
        g_string_append_printf(line, "%*s%s%*s", before, "", text, spare - before + GAP, "");
    }
    g_string_append_printf(out, "%s\n", g_strchomp(line->str));
}

static void append_table(GString *out, const YsTable *table, const int *full_widths)
{
    g_autofree int *widths = g_memdup2(full_widths, table->n_columns * sizeof *widths);
    fit_to_page(table, widths);
    for (guint row = 0; row <= ys_table_rows(table); row++)
        append_row(out, table, row * table->n_columns, widths);
}

static void append_conclusion(GString *out, const GArray *remarks)
{
    for (guint i = 0; i < remarks->len; i++) {
        const YsRemark *remark = &g_array_index(remarks, YsRemark, i);
        append_paragraph(out, i == 0 ? "" : "- ", remark->finding);
        if (*remark->remedy)
            append_paragraph(out, "  ", remark->remedy);
    }
}

static void append_section(GString *out, const char *heading)
{
    if (out->len > 0)
        g_string_append_c(out, '\n');
    if (heading)
        append_paragraph(out, "", heading);
}

static void append_verbatim(GString *out, const char *lines)
{
    g_string_append(out, lines);
}

static void write_text(G_GNUC_UNUSED const char *title, const GString *body, FILE *file)
{
    fputs(body->str, file);
}

const YsMedium YS_TERMINAL = {append_conclusion, append_section, append_paragraph,
                              append_verbatim,   append_table,   write_text};
