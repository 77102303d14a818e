/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cuts CSV text into rows and cells, with quotes as in RFC 4180. */
#include "base/text/csv.h"

void ys_csv_init(YsCsv *csv, char *text, char separator, YsOrigin start)
{
    *csv = (YsCsv){.origin = start, .next = text, .next_line = start.line, .separator = separator};
}

static bool is_padding(const YsCsv *csv, char c)
{
    return c == ' ' || (c == '\t' && csv->separator != '\t');
}

static bool ends_cell(const YsCsv *csv, char c)
{
    return c == csv->separator || c == '\n' || c == '\0';
}

static void skip_padding(YsCsv *csv)
{
    while (is_padding(csv, *csv->next))
        csv->next++;
}

/* Both ways of reading a cell return where its text ends, and leave `next` at what follows it. */
static char *read_plain(YsCsv *csv)
{
    char *start = csv->next;
    char *end = start;
    while (!ends_cell(csv, *end))
        end++;
    csv->next = end;
    while (end > start && is_padding(csv, end[-1]))
        end--;
    return end;
}

static char *read_quoted(YsCsv *csv, GError **error)
{
    char *end = csv->next;
    char *from = end + 1;
    for (; *from && !(from[0] == '"' && from[1] != '"'); from++) {
        from += *from == '"';
        csv->next_line += *from == '\n';
        *end++ = *from;
    }
    if (*from == '\0') {
        ys_fail(error, csv->origin, "a quote opens a cell and is never closed. Close it");
        return NULL;
    }
    csv->next = from + 1;
    skip_padding(csv);
    if (!ends_cell(csv, *csv->next)) {
        ys_fail(error, csv->origin,
                "text follows the quote that closes a cell. Write a quote inside a cell as \"\"");
        return NULL;
    }
    return end;
}

static bool read_row(YsCsv *csv, GError **error)
{
    csv->origin.line = csv->next_line++;
    csv->n_cells = 0;
    for (char after = csv->separator; after == csv->separator;) {
        if (csv->n_cells == YS_CSV_MAX_CELLS)
            return ys_fail(error, csv->origin, "a row has over %d cells. Check the line ends",
                           YS_CSV_MAX_CELLS);
        skip_padding(csv);
        csv->cells[csv->n_cells++] = csv->next;
        char *end = *csv->next == '"' ? read_quoted(csv, error) : read_plain(csv);
        if (!end)
            return false;
        after = *csv->next;
        csv->next += after != '\0';
        *end = '\0';
    }
    return true;
}

static bool is_blank(const YsCsv *csv)
{
    for (size_t i = 0; i < csv->n_cells; i++) {
        if (*csv->cells[i])
            return false;
    }
    return true;
}

bool ys_csv_read(YsCsv *csv, GError **error)
{
    while (*csv->next) {
        if (!read_row(csv, error))
            return false;
        if (!is_blank(csv))
            return true;
    }
    csv->n_cells = 0;
    return true;
}
