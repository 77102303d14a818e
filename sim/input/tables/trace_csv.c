/* SPDX-License-Identifier: GPL-3.0-or-later */
/* trace.csv: a row per application. One whose submit times are dates is a history. */
#include <string.h>

#include "base/text/dates.h"
#include "base/text/units.h"
#include "sim/input/history/history.h"
#include "sim/input/tables/stages_csv.h"
#include "sim/input/tables/table.h"

/* The years 2000 and 2050, as a spreadsheet's serial numbers and as seconds since 1970. */
#define FIRST_SERIAL (INT64_C(36526) * YS_SECOND)
#define LAST_SERIAL (INT64_C(54789) * YS_SECOND)
#define FIRST_TIMESTAMP (INT64_C(946684800) * YS_SECOND)
#define SERIAL_YEAR (INT64_C(366) * YS_SECOND)

/* What other tools call a job's times, as ys_title_word spells it. */
#define LIKE_DURATION                                                                              \
    "duration|elapsed|(run|running|wall|exec|execution)time|wallclock|finish|complet(ed|ion)|^"    \
    "end(ed|time|date|at|ts|ms|$)|^(dur|length|took|secs|seconds|mins|minutes|hours)$"
#define LIKE_SUBMIT                                                                                \
    "submi(t|ssion)(?!ter|tedby)|start(?!up)|arriv|begin|(creat|launch)(ed(?!by)|ion|e?time)|"     \
    "timestamp|^(date|time|datetime|when|epoch|ts|at|t)(utc|ms|s)?$"

typedef enum {
    FORM_UNSEEN,
    FORM_TIME,
    FORM_DATE,
    FORM_DATE_WITH_ZONE,
} Form;

typedef struct {
    const YsInputFile *source;
    YsTrace *trace;       /* gets the rows with times */
    YsHistory *history;   /* gets those with dates */
    YsStageTable *stages; /* may be NULL */
    YsResourceUses resources;
    int n_rows;
    Form form; /* of the first row's submit time */
    bool has_clocks;
    YsTime last_clock;
    int n_untimed;     /* rows without a submit time */
    int untimed_line;  /* of the row at hand if it is one of them, or 0 */
    int midnight_line; /* where the clock first seems to begin another day, or 0 */
    YsTime submit_sum; /* of the rows so far */
    YsTime duration_sum;
    bool had_names; /* the row before had a user, a queue or a name */
    int sum_line;   /* of the row at hand if it looks like the sum of the others, or 0 */
} Reader;

static void list_columns(const YsFieldInfo *columns[YS_N_FIELDS + 1])
{
    for (YsField field = 0; field < YS_N_FIELDS; field++)
        columns[field] = ys_field_info(field);
    columns[YS_N_FIELDS] = NULL;
}

static int match_trace_csv(const char *text)
{
    const YsFieldInfo *columns[YS_N_FIELDS + 1];
    list_columns(columns);
    return ys_header_match(text, columns);
}

static void note_clock(Reader *reader, YsTime clock, int line)
{
    if (!reader->midnight_line && clock < reader->last_clock - YS_DAY / 2)
        reader->midnight_line = line;
    reader->has_clocks = true;
    reader->last_clock = clock;
}

/* FORM_UNSEEN after an error. */
static Form read_submit(Reader *reader, YsRow *row, const char *cell, YsOrigin origin,
                        GError **error)
{
    YsTime clock = 0;
    bool has_zone = false;
    if (!strchr(cell, ':') && ys_row_parse(row, YS_FIELD_SUBMIT, cell, origin, NULL))
        return FORM_TIME;
    if (ys_clock_scan(cell, &clock) && clock <= YS_LONGEST_TIME) {
        note_clock(reader, row->job.submit = clock, origin.line);
        return FORM_TIME;
    }
    if (!ys_is_like_date(cell))
        return ys_row_parse(row, YS_FIELD_SUBMIT, cell, origin, error) ? FORM_TIME : FORM_UNSEEN;
    if (!ys_parse_date("submit", cell, origin, &row->job.submit, &has_zone, error))
        return FORM_UNSEEN;
    return has_zone ? FORM_DATE_WITH_ZONE : FORM_DATE;
}

/* Which of `submit` and `duration` an unknown column seems to stand for; else YS_N_FIELDS. A date
 * in its first cell tells in any language. */
static YsField find_lookalike(const char *title, const char *cell, bool has_submit)
{
    YsWord word = ys_title_word(title);
    if (g_regex_match_simple(LIKE_DURATION, word.text, G_REGEX_RAW, 0))
        return YS_FIELD_DURATION;
    if (g_regex_match_simple(LIKE_SUBMIT, word.text, G_REGEX_RAW, 0))
        return YS_FIELD_SUBMIT;
    if (ys_date_scan(cell, &(YsDate){0}) || ys_clock_scan(cell, &(YsTime){0}))
        return has_submit ? YS_FIELD_DURATION : YS_FIELD_SUBMIT;
    return YS_N_FIELDS;
}

/* Without these columns every job comes at time 0, or takes no time. That may be meant, but not by
 * a table that has its times under other titles, or that is mostly about something else. */
static bool check_has_times(const YsTableRow *first, GError **error)
{
    const YsHeader *header = first->header;
    bool has_submit = ys_header_has(header, ys_field_info(YS_FIELD_SUBMIT));
    size_t n_unknown = 0;
    for (size_t i = 0; i < header->width; i++) {
        const char *title = header->headings[i].title;
        if (header->headings[i].info || !*title)
            continue;
        n_unknown++;
        YsField meant = find_lookalike(title, first->written->cells[i], has_submit);
        const YsFieldInfo *missing = meant != YS_N_FIELDS ? ys_field_info(meant) : NULL;
        if (missing && !ys_header_has(header, missing))
            return ys_fail(
                error, header->origin,
                "there is no column '%s', so it would be 0 for every job, and '%.60s' looks "
                "like a time. Make a column '%s' of it, or remove it",
                missing->name, title, missing->name);
    }
    if (has_submit || ys_header_has(header, ys_field_info(YS_FIELD_DURATION)) ||
        2 * n_unknown <= header->width)
        return true;
    return ys_fail(error, header->origin,
                   "this table has no times, and most of its columns are unknown. Give a trace "
                   "with 'submit' and 'duration', or save /ws/v1/cluster/apps");
}

/* A row of sums adds up the durations, and either the submit times too or has lost the names. */
static void note_sums(Reader *reader, const char *const *cells, const YsJob *job, int line)
{
    bool has_names = *cells[YS_FIELD_USER] || *cells[YS_FIELD_QUEUE] || *cells[YS_FIELD_NAME];
    bool is_sum = job->duration > 0 && job->duration == reader->duration_sum &&
                  ((reader->had_names && !has_names) ||
                   (job->submit > 0 && job->submit == reader->submit_sum &&
                    ys_trace_length(reader->trace) > 2));
    reader->sum_line = is_sum ? line : 0;
    reader->had_names = has_names;
    reader->submit_sum = MIN(reader->submit_sum + job->submit, YS_MAX_TIME);
    reader->duration_sum = MIN(reader->duration_sum + job->duration, YS_MAX_TIME);
}

/* The row's custom resources and its stages. */
static bool read_extras(Reader *reader, const YsTableRow *table_row, YsRow *row, GError **error)
{
    YsJob *job = &row->job;
    if (!ys_table_read_amounts(table_row, &reader->resources, &job->submission.am, &job->task,
                               error))
        return false;
    row->resources = reader->resources.count > 0 ? &reader->resources : NULL;
    reader->n_rows++;
    if (reader->stages)
        ys_stage_table_apply(reader->stages, reader->n_rows, job);
    return true;
}

static bool add_row(const YsTableRow *table_row, void *data, GError **error)
{
    static const char *const forms[] = {[FORM_TIME] = "no date",
                                        [FORM_DATE] = "a date without a zone",
                                        [FORM_DATE_WITH_ZONE] = "a date with a zone"};
    Reader *reader = data;
    const char *const *cells = table_row->cells;
    YsOrigin origin = table_row->written->origin;
    if (reader->form == FORM_UNSEEN && !check_has_times(table_row, error))
        return false;
    YsRow row = ys_row_default();
    Form form = read_submit(reader, &row, cells[YS_FIELD_SUBMIT], origin, error);
    if (form == FORM_UNSEEN)
        return false;
    if (reader->form != FORM_UNSEEN && form != reader->form)
        return ys_fail(error, origin,
                       "submit is '%.60s', which is %s, while the first row has %s. Write them all "
                       "in one way",
                       cells[YS_FIELD_SUBMIT], forms[form], forms[reader->form]);
    reader->form = form;
    reader->untimed_line = *cells[YS_FIELD_SUBMIT] ? 0 : origin.line;
    reader->n_untimed += reader->untimed_line != 0;
    for (YsField field = YS_FIELD_SUBMIT + 1; field < YS_N_FIELDS; field++) {
        if (*cells[field] && !ys_row_parse(&row, field, cells[field], origin, error))
            return false;
    }
    note_sums(reader, cells, &row.job, origin.line);
    if (!read_extras(reader, table_row, &row, error))
        return false;
    if (form == FORM_TIME)
        ys_trace_add(reader->trace, &row);
    else
        ys_history_add(reader->history, &row, origin.line);
    return true;
}

static void remark(const Reader *reader, YsSeverity severity, int line, const char *message,
                   const char *fix)
{
    ys_findings_add(reader->source->findings,
                    &(YsFinding){"submit-times", severity, .origin = {reader->source->name, line},
                                 .message = message, .fix = fix});
}

static bool is_compact_date(YsTime time)
{
    const char *form = ys_date_in_number((double)time / YS_SECOND);
    return form && strstr(form, "YYYYMMDD");
}

/* All these are valid times, but may not be what was meant. */
static void doubt_times(const Reader *reader)
{
    size_t length = ys_trace_length(reader->trace);
    if (length == 0)
        return;
    YsTime first = ys_trace_submit_time(reader->trace, 0);
    YsTime last = ys_trace_submit_time(reader->trace, length - 1);
    g_autofree char *move = g_strdup_printf("To start with the first job, add --set stream.%s.at=0",
                                            ys_trace_name(reader->trace));
    if (reader->untimed_line && reader->n_untimed == 1 && length > 2)
        remark(reader, YS_SEVERITY_WARNING, reader->untimed_line,
               "only this last row has no submit time, and it is taken for a job at time 0",
               "If it holds totals, remove it");
    else if (reader->sum_line && length > 2)
        remark(reader, YS_SEVERITY_WARNING, reader->sum_line,
               "this last row is the sum of the others, and it is taken for one more job",
               "If it holds totals, remove it");
    if (reader->midnight_line)
        remark(reader, YS_SEVERITY_WARNING, reader->midnight_line,
               "the clock goes back by over 12 hours here, and is taken to be of the same day",
               "If another day begins, write dates, or hours past 23");
    if (reader->has_clocks && first > 0)
        remark(reader, YS_SEVERITY_NOTE, 0,
               "clock times count from midnight, which is when the run starts", move);
    else if (is_compact_date(first) && is_compact_date(last))
        remark(reader, YS_SEVERITY_WARNING, 0,
               "submit is read as seconds, but the numbers look like dates written as YYYYMMDD",
               "If they are, write them like 2024-03-01 09:15");
    else if (first >= FIRST_TIMESTAMP)
        remark(reader, YS_SEVERITY_WARNING, 0,
               "submit seems to count from 1970, so the run starts decades before the first job",
               move);
    else if (first >= FIRST_SERIAL && last <= LAST_SERIAL && last - first <= SERIAL_YEAR)
        remark(reader, YS_SEVERITY_WARNING, 0,
               "submit is read as seconds, but looks like a spreadsheet's numbers for dates",
               "If it is, format the column as dates and save it again");
}

static bool read_trace_csv(const YsInputFile *source, GError **error)
{
    const YsFieldInfo *columns[YS_N_FIELDS + 1];
    list_columns(columns);
    g_autoptr(YsTrace) trace = ys_trace_new(source->name);
    g_autoptr(YsHistory) history = ys_history_new(source);
    g_autoptr(YsStageTable) stages = ys_stage_table_take(source);
    Reader reader = {source, trace, history, stages, .form = FORM_UNSEEN};
    if (stages)
        reader.resources = ys_stage_table_resources(stages);
    if (!ys_table_read(source, columns, 1U << YS_HELD_BY_AM | 1U << YS_HELD_BY_TASK, add_row,
                       &reader, error) ||
        (stages && !ys_stage_table_check_rows(stages, source->name, reader.n_rows, error)))
        return false;
    if (reader.form == FORM_DATE || reader.form == FORM_DATE_WITH_ZONE) {
        ys_history_set_epoch(history, 0);
        return ys_history_finish(history, error);
    }
    ys_draft_add_trace(source->draft, trace);
    doubt_times(&reader);
    return true;
}

const YsInputFormat YS_TRACE_CSV_INPUT = {match_trace_csv, read_trace_csv, .name_pattern = "*.csv"};
