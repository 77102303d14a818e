/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Results for people: a conclusion, then sections of paragraphs, tables and charts, shown on a
 * terminal or as a page. Parts appear in the order in which they are added. All text is plain: it
 * is copied, and made safe for the medium. The charts are in html/charts.h. */
#pragma once

#include <stdio.h>

#include "sim/advice/wording.h"

/* One paragraph of a conclusion: what failed, on which limit, and which key to change. */
typedef struct {
    char *finding;
    char *remedy; /* "" if there is none */
} YsRemark;

/* An empty array that frees the strings of its YsRemarks. */
GArray *ys_remarks_new(void);

/* Adds "LEAD, on LIMIT: CAUSE." with its remedy; without a cause, "LEAD." alone. */
void ys_remarks_add(GArray *remarks, const char *lead, const YsCause *cause, const YsDraft *draft);

/* Adds sentences that name no cause. */
void ys_remarks_addf(GArray *remarks, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
    guint n_columns;
    bool *flush_right;
    GPtrArray *cells; /* printable, row by row; the titles come first */
} YsTable;

/* `titles` ends with NULL. A title that starts with '>' makes its column flush right. */
YsTable *ys_table_new(const char *const *titles);
#define YS_TABLE(...) ys_table_new((const char *[]){__VA_ARGS__, NULL})
void ys_table_free(YsTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsTable, ys_table_free)

/* Each adds the next cell. The second frees `text`, and takes NULL for an empty cell. */
void ys_table_add(YsTable *table, const char *text);
void ys_table_take(YsTable *table, char *text);

/* Without that of the titles. */
guint ys_table_rows(const YsTable *table);

/* How the parts of a document look. Each function but the last appends to `out`. `widths` has
 * those of the columns in letters, and 0 for one to leave out. */
typedef struct {
    void (*conclusion)(GString *out, const GArray *remarks);
    void (*section)(GString *out, const char *heading);
    void (*paragraph)(GString *out, const char *lead, const char *text);
    void (*verbatim)(GString *out, const char *lines);
    void (*table)(GString *out, const YsTable *table, const int *widths);
    void (*write)(const char *title, const GString *body, FILE *file);
} YsMedium;

extern const YsMedium YS_TERMINAL;
extern const YsMedium YS_PAGE;

typedef struct {
    const YsMedium *medium;
    bool is_page; /* which has charts, and room for more detail */
    GString *body;
} YsDocument;

YsDocument *ys_document_new(const YsMedium *medium);
void ys_document_free(YsDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsDocument, ys_document_free)

/* `remarks` has the headline, then what lies behind it. It is taken over. */
void ys_add_conclusion(YsDocument *document, GArray *remarks);

/* On a terminal a section follows an empty line. A page drops a colon from the end of its heading.
 * `heading` may be NULL. */
void ys_add_section(YsDocument *document, const char *heading);

/* Paragraphs. An item starts with `lead`, such as "- ", and is indented as far. */
void ys_add_text(YsDocument *document, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ys_add_item(YsDocument *document, const char *lead, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Whole lines that are safe already, and must not be wrapped. */
void ys_add_verbatim(YsDocument *document, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Empty columns are left out, and so is a table without rows. */
void ys_add_table(YsDocument *document, const YsTable *table);

/* On a page, what is added between these two is folded away behind `summary`. Folds may nest. */
void ys_open_fold(YsDocument *document, const char *summary, bool starts_open);
void ys_close_fold(YsDocument *document);

/* Only a page shows the title. */
void ys_document_write(const YsDocument *document, const char *title, FILE *file);

enum {
    YS_TERMINAL_WIDTH = 100
};

/* Both take printable text, and count in columns. The caller frees the text that was cut. */
int ys_text_width(const char *text);
char *ys_cut_to_width(const char *text, int width);
