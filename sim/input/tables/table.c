/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Goes through the rows of a table: passes over those that hold no data, and checks that the others
 * fit the header. */
#include "sim/input/tables/table.h"

#include <string.h>

#include "sim/input/tables/notation.h"

typedef struct {
    const YsInputFile *source;
    YsCsv csv; /* with the row at hand */
    YsHeader header;
    bool has_doubted_commas;
    bool has_doubted_comments;
} Table;

bool ys_is_total(const char *cell)
{
    static const char *const words[] = {
        "total", "totals",   "grand total", "sum",  "summe",  "gesamt", "totale", "合计", "总计",
        "合計",  "subtotal", "somme",       "suma", "totaal", "Итого",  "Всего",  "합계", "Σ"};
    size_t length = strcspn(cell, ":");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (length == strlen(words[i]) && g_ascii_strncasecmp(cell, words[i], length) == 0)
            return true;
    }
    return false;
}

/* The last row, if it starts with such a word and has no other text. */
static bool holds_totals(const Table *table)
{
    const YsCsv *row = &table->csv;
    if (g_ascii_isalnum(*row->next) || row->next[strspn(row->next, " \t\n,;|\"")] != '\0')
        return false;
    size_t first = 0;
    while (!*row->cells[first])
        first++;
    for (size_t i = first + 1; i < MIN(row->n_cells, table->header.width); i++) {
        const YsFieldInfo *info = table->header.headings[i].info;
        if (info && info->kind == YS_KIND_TEXT && *row->cells[i])
            return false;
    }
    return ys_is_total(row->cells[first]);
}

/* As where files have been joined. */
static bool repeats_header(const Table *table)
{
    for (size_t i = 0; i < table->header.width; i++) {
        const char *title = table->header.headings[i].title;
        if (i >= table->csv.n_cells || !g_str_equal(title, table->csv.cells[i]))
            return false;
    }
    return table->header.width > 1;
}

/* A whole row may well start with "#1", or with a spreadsheet's "#N/A". */
static bool is_comment(const Table *table)
{
    const char *start = table->csv.cells[0];
    return *start == '#' && (start[1] == ' ' || table->csv.n_cells < table->header.width);
}

/* In a column of names, nothing tells such a name from a row that was commented out. */
static void doubt_comment(Table *table)
{
    const YsFieldInfo *info = table->header.headings[0].info;
    if (*table->csv.cells[0] != '#' || table->csv.n_cells < table->header.width ||
        (info && info->kind != YS_KIND_TEXT) || table->has_doubted_comments)
        return;
    table->has_doubted_comments = true;
    ys_findings_addf(table->source->findings,
                     ys_input_warning("skipped-rows", table->csv.origin,
                                      "A row is a comment if a space follows its #"),
                     "this row starts with #, and is taken for %s",
                     is_comment(table) ? "a comment" : "data");
}

static bool is_data(Table *table)
{
    doubt_comment(table);
    if (is_comment(table) || repeats_header(table))
        return false;
    if (!holds_totals(table))
        return true;
    ys_findings_addf(table->source->findings,
                     (YsFinding){"skipped-rows", YS_SEVERITY_WARNING, .origin = table->csv.origin},
                     "this row is taken for totals, and is left out");
    return false;
}

static bool is_number_of(const char *cell, size_t least, size_t most)
{
    size_t digits = strspn(cell, G_CSET_DIGITS);
    return digits >= least && digits <= most && (cell[digits] == '\0' || cell[digits] == '.');
}

/* An unquoted 1,500 moves the cells after it, which goes unseen if the last of them is empty. */
static void doubt_commas(Table *table)
{
    const YsCsv *row = &table->csv;
    for (size_t i = 1; i < row->n_cells && !table->has_doubted_commas; i++) {
        if (!is_number_of(row->cells[i - 1], 1, 3) || *row->cells[i - 1] == '0' ||
            !is_number_of(row->cells[i], 3, 3))
            continue;
        table->has_doubted_commas = true;
        ys_findings_addf(
            table->source->findings,
            ys_input_warning("long-row", row->origin, "If it is one number, remove its comma"),
            "the row has more cells than the header, and %.20s,%.20s is read as two",
            row->cells[i - 1], row->cells[i]);
    }
}

/* Spreadsheets pad rows with empty cells, and pandas numbers them in a first column without a
 * title. */
static bool check_cells(Table *table, GError **error)
{
    const YsCsv *row = &table->csv;
    const YsHeader *header = &table->header;
    if (row->n_cells < header->width)
        return ys_fail(error, row->origin,
                       "the row has %zu of the header's %zu cells. Give them all; an empty one "
                       "takes the default",
                       row->n_cells, header->width);
    for (size_t i = 1; i < row->n_cells; i++) {
        if ((i >= header->width || !*header->headings[i].title) && *row->cells[i])
            return ys_fail(error, row->origin,
                           "cell %zu has no column in the header. Name one, or put quotes around "
                           "a text or a number that holds a '%c'",
                           i + 1, row->separator);
    }
    if (!*header->headings[0].title && row->cells[0][strspn(row->cells[0], G_CSET_DIGITS)])
        return ys_fail(error, row->origin, "cell 1 has no column in the header. Name one");
    if (row->n_cells > header->n_cells && row->separator == ',')
        doubt_commas(table);
    return true;
}

static bool read_first_row(Table *table, GError **error)
{
    return ys_csv_read(&table->csv, error) &&
           (!ys_header_take_units(&table->header, &table->csv) || ys_csv_read(&table->csv, error));
}

static void sort_cells(const Table *table, const char **cells)
{
    for (size_t i = 0; i < table->header.width; i++) {
        if (table->header.headings[i].info && !table->header.headings[i].resource)
            cells[table->header.headings[i].column] = table->csv.cells[i];
    }
}

bool ys_table_read(const YsInputFile *source, YsColumns columns, YsHolders holders,
                   YsTableRowFunc on_row, void *data, GError **error)
{
    Table table = {.source = source};
    if (!ys_header_read(source, columns, holders, &table.csv, &table.header, error))
        return false;
    g_auto(YsNotation) notation = ys_notation_new(&table.header, &table.csv);
    const char *cells[YS_CSV_MAX_CELLS];
    for (size_t i = 0; columns[i]; i++)
        cells[i] = "";
    for (bool is_read = read_first_row(&table, error); is_read;
         is_read = ys_csv_read(&table.csv, error)) {
        if (table.csv.n_cells == 0)
            return true;
        if (!is_data(&table))
            continue;
        if (!check_cells(&table, error) || !ys_notation_respell(&notation, &table.csv, error))
            return false;
        sort_cells(&table, cells);
        if (!on_row(&(YsTableRow){cells, &table.header, &table.csv}, data, error))
            return false;
    }
    return false;
}

bool ys_table_read_amounts(const YsTableRow *row, YsResourceUses *uses, YsResource *am,
                           YsResource *task, GError **error)
{
    for (size_t i = 0; i < row->header->width; i++) {
        const YsHeading *heading = &row->header->headings[i];
        const char *cell = row->written->cells[i];
        double amount = 0;
        if (!heading->resource || !*cell)
            continue;
        if (!ys_field_parse(heading->info, cell, row->written->origin, &amount, error))
            return false;
        if (amount == 0)
            continue;
        YsResourceUse use = {heading->resource->resource, row->header->origin, heading->has_alias};
        int index = ys_resource_uses_add(uses, use, error);
        if (index < 0)
            return false;
        (heading->resource->holder == YS_HELD_BY_AM ? am : task)->value[index] = (int64_t)amount;
    }
    return true;
}
