/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds a table's header and its separator, and tells which column each title stands for, however
 * it is spelt. */
#include "sim/input/tables/header.h"

#include <string.h>

#include "base/text/fold.h"
#include "base/text/split.h"
#include "base/text/suggest.h"
#include "base/text/units.h"

/* Titles */

YsWord ys_title_word(const char *title)
{
    g_autofree char *plain = ys_fold_to_ascii(g_utf8_make_valid(title, -1));
    YsWord word = {""};
    size_t length = 0;
    for (const char *at = plain; *at && length < YS_LONGEST_TITLE; at++) {
        if (g_ascii_isalnum(*at) || (guchar)*at >= 0x80)
            word.text[length++] = g_ascii_tolower(*at);
    }
    return word;
}

/* Returns false unless `word` is empty, or a unit that suits the column. */
static bool take_unit(YsHeading *heading, const char *word)
{
    static const char *const counted[] = {"", "n", "count", "number", "cores", "vcores", NULL};
    YsKind kind = heading->info->kind;
    if (*word == '\0' || kind == YS_KIND_TEXT)
        return *word == '\0';
    if (kind == YS_KIND_WHOLE)
        return g_strv_contains(counted, word);
    const char *unit = kind == YS_KIND_MEMORY ? ys_memory_unit(word) : ys_time_unit(word);
    if (unit)
        g_strlcpy(heading->unit, unit, sizeof heading->unit);
    return unit != NULL;
}

/* A title may add to the name, as in "user name", "submit time (UTC)" or "duration in ms". */
static bool is_titled(YsHeading *heading, const char *name, const char *title)
{
    if (!name || g_ascii_tolower(*name) != *title)
        return false;
    YsWord stem = ys_title_word(name);
    if (g_str_has_suffix(name, "_mb") && !g_str_has_prefix(title, stem.text))
        stem.text[strlen(stem.text) - strlen("mb")] = '\0';
    const char *rest = ys_after_prefix(title, stem.text);
    if (rest == title)
        return false;
    if (heading->info->kind == YS_KIND_TEXT)
        return *ys_after_prefix(rest, "name") == '\0';
    if (heading->info->kind == YS_KIND_TIME)
        rest = ys_after_prefix(ys_after_prefix(rest, "time"), "utc");
    return take_unit(heading, ys_after_prefix(rest, "in"));
}

/* Its `info` is NULL if the title is no column's. */
static YsHeading find_column(YsColumns columns, const char *title)
{
    YsWord word = ys_title_word(title);
    for (int i = 0; columns[i]; i++) {
        YsHeading heading = {columns[i], i, title, .is_moment = ys_is_moment(columns[i])};
        if (is_titled(&heading, columns[i]->name, word.text) ||
            is_titled(&heading, columns[i]->alias, word.text))
            return heading;
    }
    return (YsHeading){.title = title};
}

/* Likewise. The last are tried first, so that a resource that is declared as "gpus" keeps its name.
 */
static YsHeading find_resource(const GPtrArray *keys, YsHolders holders, const char *title)
{
    YsWord word = ys_title_word(title);
    for (guint i = keys->len; i-- > 0;) {
        const YsResourceKey *key = keys->pdata[i];
        YsHeading heading = {&key->info, .title = title, .resource = key};
        heading.has_alias = is_titled(&heading, key->info.alias, word.text);
        if (holders & 1U << key->holder &&
            (heading.has_alias || is_titled(&heading, key->info.name, word.text)))
            return heading;
    }
    return (YsHeading){.title = title};
}

/* Whether the title may be a misspelling of `name`, which may be NULL. Stricter than a suggestion,
 * since "date" or "cost" must be free to name other things. */
static bool resembles(const char *title, const char *name)
{
    YsWord one = ys_title_word(title);
    YsWord other = ys_title_word(name ? name : "");
    size_t length = MIN(strlen(one.text), strlen(other.text));
    return length >= 3 && (strncmp(one.text, other.text, length) == 0 ||
                           ys_edit_distance(one.text, other.text) <= (length >= 7 ? 2 : 1));
}

/* The header */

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
                            find_column(columns, csv.cells[i]).info != NULL;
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

/* The index of the column's first heading; the header's width if it has none. */
static size_t find_heading(const YsHeader *header, const YsFieldInfo *info)
{
    size_t i = 0;
    while (i < header->width && header->headings[i].info != info)
        i++;
    return i;
}

bool ys_header_has(const YsHeader *header, const YsFieldInfo *info)
{
    return find_heading(header, info) < header->width;
}

/* A column that the header lacks, and that the title may have been meant for; or NULL. */
static const char *find_meant(const YsHeader *header, YsColumns columns, const char *title)
{
    for (; *columns; columns++) {
        if (ys_header_has(header, *columns))
            continue;
        if (resembles(title, (*columns)->name))
            return (*columns)->name;
        if (resembles(title, (*columns)->alias))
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

/* As task_gpus is in a list of nodes. */
static bool is_others_resource(const YsInputFile *source, const char *title)
{
    return find_resource(ys_draft_resource_keys(source->draft), ~0U, title).info != NULL;
}

static bool check_heading(const YsInputFile *source, const YsHeader *header, size_t index,
                          YsColumns columns, YsOrigin origin, GError **error)
{
    const YsHeading *heading = &header->headings[index];
    if (heading->info && find_heading(header, heading->info) < index)
        return ys_fail(error, origin, "the header has the column %s twice. Keep one",
                       heading->info->name);
    if (heading->info || !*heading->title)
        return true;
    if (ys_is_like_resource_key(heading->title) && !is_others_resource(source, heading->title))
        return ys_refuse_undeclared(heading->title, origin, error);
    const char *meant = find_meant(header, columns, heading->title);
    if (meant)
        return ys_fail(error, origin,
                       "the header has an unknown column '%.60s'. Did you mean '%s'?",
                       heading->title, meant);
    g_autofree char *names = list_names(columns);
    g_autofree char *fix = g_strconcat("The columns that count are ", names, NULL);
    ys_findings_addf(source->findings, ys_input_warning("ignored-column", origin, fix),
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

bool ys_header_read(const YsInputFile *source, YsColumns columns, YsHolders holders, YsCsv *csv,
                    YsHeader *header, GError **error)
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
        header->headings[i] = find_column(columns, csv->cells[i]);
        if (!header->headings[i].info)
            header->headings[i] =
                find_resource(ys_draft_resource_keys(source->draft), holders, csv->cells[i]);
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
        if (!take_unit(heading, ys_title_word(row->cells[i]).text))
            return false;
        has_unit |= *row->cells[i] && heading->info->kind != YS_KIND_TEXT;
    }
    if (has_unit)
        *header = with_units;
    return has_unit;
}
