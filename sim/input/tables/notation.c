/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Respells a table's numbers and dates plainly. One that has two readings is decided by the table's
 * other cells. */
#include "sim/input/tables/notation.h"

#include <string.h>

#include "base/text/dates.h"
#include "base/text/decimal.h"
#include "base/text/fold.h"

/* Between commas, only a number in quotes can have a decimal comma. */
static bool has_quoted_number(const char *text)
{
    for (const char *at = strchr(text, '"'); at; at = strchr(at + 1, '"')) {
        if (g_ascii_isdigit(at[1]))
            return true;
    }
    return false;
}

YsNotation ys_notation_new(const YsHeader *header, const YsCsv *csv)
{
    return (YsNotation){.header = header,
                        .trusts_points = csv->separator == ',' && !has_quoted_number(csv->next),
                        .by_point = g_string_new(NULL),
                        .by_comma = g_string_new(NULL),
                        .cells = g_string_chunk_new(256)};
}

void ys_notation_clear(YsNotation *notation)
{
    g_string_free(notation->by_point, TRUE);
    g_string_free(notation->by_comma, TRUE);
    g_string_chunk_free(notation->cells);
}

static bool is_numeric(const YsHeading *heading)
{
    return heading->info && heading->info->kind != YS_KIND_TEXT;
}

/* Most cells need no respelling. Passing over them saves a sixth of the instructions of a short run
 * of the `queues` benchmark. */
static bool is_plain(const YsNotation *notation, const char *cell)
{
    bool takes_point = notation->trusts_points;
    for (cell += *cell == '-'; *cell; cell++) {
        if (*cell == '.' && takes_point)
            takes_point = false;
        else if (!g_ascii_isalnum(*cell))
            return false;
    }
    return true;
}

static char *fold_cell(const YsNotation *notation, const char *cell)
{
    return g_strstrip(ys_fold_to_ascii(g_string_chunk_insert(notation->cells, cell)));
}

typedef enum {
    READS_NEITHER,
    READS_BY_POINT,
    READS_BY_COMMA,
    READS_BOTH_WAYS, /* with different values */
    READS_ALIKE,
} Readings;

static Readings read_number(const YsNotation *notation, const char *cell)
{
    bool by_point = ys_numeral_respell(cell, '.', notation->by_point);
    bool by_comma = ys_numeral_respell(cell, ',', notation->by_comma);
    if (by_point && by_comma)
        return g_string_equal(notation->by_point, notation->by_comma) ? READS_ALIKE
                                                                      : READS_BOTH_WAYS;
    if (by_point)
        return READS_BY_POINT;
    return by_comma ? READS_BY_COMMA : READS_NEITHER;
}

static bool is_bare(const char *text, YsDecimal *number)
{
    const char *end = ys_decimal_scan(text, number);
    return end && *end == '\0';
}

/* Counts and megabytes are whole, so 2,048 of them is no fraction. */
static bool rules_out(const YsHeading *heading, const GString *reading)
{
    YsKind kind = heading->info->kind;
    bool is_megabytes =
        kind == YS_KIND_MEMORY && (!*heading->unit || g_str_equal(heading->unit, "m"));
    YsDecimal number;
    return (kind == YS_KIND_WHOLE || is_megabytes) && is_bare(reading->str, &number) &&
           !ys_decimal_is_whole(number);
}

static void observe_cell(YsNotation *notation, const YsHeading *heading, const char *cell,
                         char separator)
{
    YsDate date;
    if (heading->is_moment && ys_date_scan(cell, &date)) {
        notation->has_day_first |= date.month_first == YS_NEVER;
        notation->has_month_first |= date.day_first == YS_NEVER;
        return;
    }
    Readings readings = read_number(notation, cell);
    /* Only the separator that is usual with such files is taken for one of thousands. */
    if (readings == READS_BOTH_WAYS && separator == ';' && rules_out(heading, notation->by_point))
        readings = READS_BY_COMMA;
    if (readings == READS_BOTH_WAYS && separator != ';' && rules_out(heading, notation->by_comma))
        readings = READS_BY_POINT;
    notation->has_decimal_point |= readings == READS_BY_POINT;
    notation->has_decimal_comma |= readings == READS_BY_COMMA;
}

static void observe_row(YsNotation *notation, const YsCsv *row)
{
    const YsHeader *header = notation->header;
    for (size_t i = 0; i < MIN(row->n_cells, header->width); i++) {
        if (is_numeric(&header->headings[i]) && !is_plain(notation, row->cells[i]))
            observe_cell(notation, &header->headings[i], fold_cell(notation, row->cells[i]),
                         row->separator);
    }
    g_string_chunk_clear(notation->cells);
}

/* Looks at this row and all that follow. The earlier ones were plain, and so showed nothing. */
static void look_ahead(YsNotation *notation, const YsCsv *row)
{
    notation->has_looked_ahead = true;
    observe_row(notation, row);
    g_autofree char *rest = g_strdup(row->next);
    YsCsv ahead;
    ys_csv_init(&ahead, rest, row->separator, YS_NOWHERE);
    while (ys_csv_read(&ahead, NULL) && ahead.n_cells > 0)
        observe_row(notation, &ahead);
}

static char *respell_date(const YsNotation *notation, char *cell, YsDate date)
{
    if (ys_date_time(date) != YS_NEVER || notation->has_day_first == notation->has_month_first)
        return cell;
    g_autofree char *utc =
        ys_format_date(notation->has_day_first ? date.day_first : date.month_first);
    g_autofree char *text = g_strconcat(utc, date.has_zone ? "Z" : "", NULL);
    return g_string_chunk_insert(notation->cells, text);
}

static Readings decide(const YsNotation *notation, const char *cell, char separator)
{
    if (notation->has_decimal_point != notation->has_decimal_comma)
        return notation->has_decimal_point ? READS_BY_POINT : READS_BY_COMMA;
    bool is_usual = separator == ',' && !strchr(cell, ',') &&
                    (notation->trusts_points || !notation->has_decimal_comma);
    return is_usual ? READS_BY_POINT : READS_BOTH_WAYS;
}

static char *respell_cell(const YsNotation *notation, const YsHeading *heading, const YsCsv *row,
                          char *cell, GError **error)
{
    YsDate date;
    if (heading->is_moment && ys_date_scan(cell, &date))
        return respell_date(notation, cell, date);
    Readings readings = read_number(notation, cell);
    if (readings == READS_BOTH_WAYS)
        readings = decide(notation, cell, row->separator);
    if (readings == READS_NEITHER)
        return cell;
    if (readings == READS_BOTH_WAYS) {
        ys_fail(error, row->origin,
                "%s is '%.60s', which is ambiguous: it may be %.60s or %.60s, and the file's other "
                "numbers do not tell. Write it without a thousands separator, or with fewer or "
                "more than three decimals",
                heading->info->name, cell, notation->by_point->str, notation->by_comma->str);
        return NULL;
    }
    GString *plain = readings == READS_BY_COMMA ? notation->by_comma : notation->by_point;
    YsDecimal number;
    if (is_bare(plain->str, &number) && !number.negative)
        g_string_append(plain, heading->unit);
    return g_string_chunk_insert(notation->cells, plain->str);
}

static bool needs_respelling(const YsNotation *notation, const YsHeading *heading, const char *cell)
{
    return is_numeric(heading) && (*heading->unit || !is_plain(notation, cell));
}

bool ys_notation_respell(YsNotation *notation, YsCsv *row, GError **error)
{
    const YsHeader *header = notation->header;
    if (notation->has_looked_ahead)
        g_string_chunk_clear(notation->cells);
    for (size_t i = 0; i < header->width; i++) {
        const YsHeading *heading = &header->headings[i];
        if (!needs_respelling(notation, heading, row->cells[i]))
            continue;
        if (!notation->has_looked_ahead)
            look_ahead(notation, row);
        row->cells[i] =
            respell_cell(notation, heading, row, fold_cell(notation, row->cells[i]), error);
        if (!row->cells[i])
            return false;
    }
    return true;
}
