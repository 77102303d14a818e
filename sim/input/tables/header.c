/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/tables/header.h"

#include <string.h>

#include "base/text/fold.h"
#include "sim/input/tables/titles.h"

#define SEPARATORS ",;\t|"

enum {
    HEADER_BYTES = 1 << 16, /* how much of a file is searched for its header */
    HEADER_ROWS = 20,       /* and how many rows of that, comments aside */
};

/* A line, split by one separator, as a candidate for the header. */
typedef struct {
    size_t offset;
    int line;
    char separator;
    int known;
    size_t n_filled;
    bool has_number;
} Candidate;

static void judge(Candidate *candidate, const char *line, YsColumns columns)
{
    g_autofree char *copy = g_strndup(line, strcspn(line, "\n"));
    YsCsv csv;
    ys_csv_init(&csv, copy, candidate->separator, YS_NOWHERE);
    if (!ys_csv_read(&csv, NULL))
        return;
    for (size_t i = 0; i < csv.n_cells; i++) {
        candidate->n_filled += *csv.cells[i] != '\0';
        candidate->has_number |= g_ascii_isdigit(*csv.cells[i]);
        candidate->known += strlen(csv.cells[i]) <= YS_LONGEST_TITLE &&
                            ys_title_find_column(columns, csv.cells[i]).info != NULL;
    }
}

static Candidate split_best(const char *text, size_t offset, int line, YsColumns columns)
{
    Candidate best = {.known = -1};
    size_t length = strcspn(text + offset, "\n");
    for (const char *separator = SEPARATORS; *separator; separator++) {
        Candidate candidate = {offset, line, *separator, .known = 0};
        if (best.known >= 0 && !memchr(text + offset, *separator, length))
            continue;
        judge(&candidate, text + offset, columns);
        bool is_idle = !memchr(text + offset, best.separator, length);
        if (candidate.known > best.known || (candidate.known == best.known && is_idle))
            best = candidate;
    }
    return best;
}

/* "#" may also be the title of a column. */
static bool is_comment_or_blank(const char *line)
{
    line += strspn(line, " ");
    if (*line == '#')
        return !line[1] || !strchr(",;\t", line[1]);
    return line[strspn(line, " \"" SEPARATORS)] == '\n';
}

/* Below the first row, a row of data must not pass for the header because a user is "user". */
static bool is_better(Candidate candidate, Candidate best)
{
    return candidate.known > best.known && !candidate.has_number &&
           (candidate.known > 1 || candidate.n_filled == 1);
}

/* The first row that names the most columns. `first` gets the first row of all. */
static Candidate find_header(const char *text, YsColumns columns, Candidate *first)
{
    g_autofree char *start = g_strndup(text, HEADER_BYTES);
    Candidate best = *first = (Candidate){strlen(start), 1, ',', .known = 0};
    int n_rows = 0;
    int line = 1;
    for (const char *at = start; *at && n_rows < HEADER_ROWS; line++) {
        if (!is_comment_or_blank(at)) {
            Candidate candidate = split_best(start, (size_t)(at - start), line, columns);
            if (n_rows++ == 0)
                best = *first = candidate;
            else if (is_better(candidate, best))
                best = candidate;
        }
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    return best;
}

int ys_header_match(const char *text, YsColumns columns)
{
    Candidate first;
    return find_header(text, columns, &first).known;
}

static bool has_column(const YsHeader *header, size_t width, const YsFieldInfo *info)
{
    for (size_t i = 0; i < width; i++) {
        if (header->headings[i].info == info)
            return true;
    }
    return false;
}

bool ys_header_has(const YsHeader *header, const YsFieldInfo *info)
{
    return has_column(header, header->width, info);
}

/* A column that the header lacks, and that the title may have been meant for; or NULL. */
static const char *find_meant(const YsHeader *header, YsColumns columns, const char *title)
{
    for (; *columns; columns++) {
        if (ys_header_has(header, *columns))
            continue;
        if (ys_title_resembles(title, (*columns)->name))
            return (*columns)->name;
        if (ys_title_resembles(title, (*columns)->alias))
            return (*columns)->alias;
    }
    return NULL;
}

static char *list_names(YsColumns columns)
{
    GString *names = g_string_new(NULL);
    for (; *columns; columns++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*columns)->name);
    return g_string_free(names, FALSE);
}

static bool check_heading(const YsSource *source, const YsHeader *header, size_t index,
                          YsColumns columns, YsOrigin origin, GError **error)
{
    const YsHeading *heading = &header->headings[index];
    if (heading->info && has_column(header, index, heading->info))
        return ys_fail(error, origin, "the header has the column %s twice. Keep one",
                       heading->info->name);
    if (heading->info || !*heading->title)
        return true;
    const char *meant = find_meant(header, columns, heading->title);
    if (meant)
        return ys_fail(error, origin,
                       "the header has an unknown column '%.60s'. Did you mean '%s'?",
                       heading->title, meant);
    g_autofree char *names = list_names(columns);
    g_autofree char *fix = g_strconcat("The columns that count are ", names, NULL);
    ys_findings_addf(
        source->findings,
        (YsFinding){"ignored-column", YS_SEVERITY_WARNING, .origin = origin, .fix = fix},
        "the column '%.60s' is unknown, and is left out", heading->title);
    return true;
}

static bool refuse_headless(const YsCsv *csv, YsColumns columns, GError **error)
{
    g_autofree char *names = list_names(columns);
    if (csv->n_cells == 0)
        return ys_fail(error, (YsOrigin){csv->origin.file, 0},
                       "is empty. Start it with a line of column names, from: %s", names);
    return ys_fail(error, csv->origin,
                   "no row names the columns; the first begins with '%.60s'. Start the file with a "
                   "line of column names, from: %s",
                   csv->cells[0], names);
}

/* Whether the only title has several names in it. */
static bool is_unsplit(const YsHeader *header, YsColumns columns)
{
    YsWord word = ys_title_word(header->width == 1 ? header->headings[0].title : "");
    int n_names = 0;
    for (; *columns; columns++)
        n_names += strstr(word.text, (*columns)->name) != NULL;
    return n_names > 1;
}

bool ys_header_read(const YsSource *source, YsColumns columns, YsCsv *csv, YsHeader *header,
                    GError **error)
{
    Candidate first;
    Candidate found = find_header(ys_fold_spaces(source->text), columns, &first);
    ys_csv_init(csv, source->text + found.offset, found.separator,
                (YsOrigin){source->name, found.line});
    if (!ys_csv_read(csv, error))
        return false;
    *header = (YsHeader){.n_cells = csv->n_cells, .origin = csv->origin};
    bool has_known = false;
    for (size_t i = 0; i < csv->n_cells; i++) {
        header->headings[i] = ys_title_find_column(columns, csv->cells[i]);
        header->width = *csv->cells[i] ? i + 1 : header->width;
        has_known |= header->headings[i].info != NULL;
    }
    if (!has_known && is_unsplit(header, columns))
        return ys_fail(
            error, csv->origin,
            "the header is one cell. Put plain commas, semicolons or tabs between cells");
    for (size_t i = 0; i < header->width; i++) {
        bool says_more = has_known || find_meant(header, columns, csv->cells[i]);
        if (says_more && !check_heading(source, header, i, columns, csv->origin, error))
            return false;
    }
    if (!has_known)
        return refuse_headless(csv, columns, error);
    if (found.line != first.line)
        ys_findings_addf(source->findings,
                         (YsFinding){"skipped-rows", YS_SEVERITY_NOTE, .origin = csv->origin},
                         "this is taken for the header, and the lines above it for a title");
    return true;
}

bool ys_header_take_units(YsHeader *header, const YsCsv *row)
{
    YsHeader with_units = *header;
    bool has_unit = false;
    for (size_t i = 0; i < MIN(row->n_cells, header->width); i++) {
        YsHeading *heading = &with_units.headings[i];
        if (!heading->info)
            continue;
        if (!ys_heading_take_unit(heading, ys_title_word(row->cells[i]).text))
            return false;
        has_unit |= *row->cells[i] && heading->info->kind != YS_KIND_TEXT;
    }
    if (has_unit)
        *header = with_units;
    return has_unit;
}
