/* SPDX-License-Identifier: GPL-3.0-or-later */
/* stages.csv: a row per stage, of the applications of one trace. */
#include "sim/input/tables/stages_csv.h"

#include <string.h>

#include "base/text/decimal.h"
#include "base/text/split.h"
#include "base/text/suggest.h"
#include "base/text/units.h"
#include "sim/input/tables/table.h"
#include "workloads/plan.h"

#define LONGEST ((double)YS_LONGEST_TIME)

enum {
    APP,
    STAGE,
    AFTER,
    SLOWSTART,
    DELAY,
    TASKS,
    TASK_MB,
    TASK_VCORES,
    LABEL,
    PRIORITY,
    DURATION,
    WITHDRAW,
    N_COLUMNS
};

static const YsFieldInfo COLUMNS[N_COLUMNS] = {
    [APP] = {"app", NULL, YS_KIND_WHOLE, NULL, 1, INT32_MAX},
    [STAGE] = {"stage", NULL, YS_KIND_TEXT, NULL, 0, 0},
    [AFTER] = {"after", NULL, YS_KIND_TEXT, NULL, 0, 0},
    [SLOWSTART] = {"slowstart", NULL, YS_KIND_NUMBER, "1", 0, 1},
    [DELAY] = {"delay", NULL, YS_KIND_TIME, "0", 0, LONGEST},
    [TASKS] = {"tasks", NULL, YS_KIND_WHOLE, "0", 0, YS_MAX_TASKS},
    [TASK_MB] = {"task_mb", "task_memory", YS_KIND_MEMORY, "1024", 0, INT32_MAX},
    [TASK_VCORES] = {"task_vcores", NULL, YS_KIND_WHOLE, "1", 0, INT32_MAX},
    [LABEL] = {"label", NULL, YS_KIND_TEXT, NULL, 0, 0},
    [PRIORITY] = {"priority", NULL, YS_KIND_WHOLE, "1", INT32_MIN, INT32_MAX},
    /* Text, since the spaces in it separate values, not thousands. */
    [DURATION] = {"duration", NULL, YS_KIND_TEXT, "0", 0, 0},
    [WITHDRAW] = {"withdraw", NULL, YS_KIND_TIME, NULL, 0, LONGEST},
};

typedef struct {
    YsStage stage;     /* it owns `after` and `durations` */
    const char *after; /* as written */
    int app;
    int line;
} Row;

struct YsStageTable {
    const char *path;
    GArray *rows; /* in the end, by application and then by line */
    GStringChunk *strings;
    YsResourceUses resources;
    guint n_applied;
    GArray *stages; /* of the plan that was applied last */
    YsPlan plan;
};

static Row *row_at(const YsStageTable *table, guint index)
{
    return &g_array_index(table->rows, Row, index);
}

static void clear_row(void *row)
{
    g_free(ys_unconst(((Row *)row)->stage.after));
    g_free(ys_unconst(((Row *)row)->stage.durations));
}

static YsStageTable *new_table(const char *path)
{
    YsStageTable *table = g_new0(YsStageTable, 1);
    table->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(table->rows, clear_row);
    table->stages = g_array_new(FALSE, FALSE, sizeof(YsStage));
    table->strings = g_string_chunk_new(1024);
    table->path = g_string_chunk_insert(table->strings, path);
    return table;
}

void ys_stage_table_free(YsStageTable *table)
{
    if (!table)
        return;
    g_array_unref(table->rows);
    g_array_unref(table->stages);
    g_string_chunk_free(table->strings);
    g_free(table);
}

/* One row */

/* In billionths, from the digits: 0.3 of 10 tasks is exactly 3. */
static bool read_slowstart(const char *cell, YsOrigin origin, int64_t *billionths, GError **error)
{
    YsDecimal number;
    const char *end = ys_decimal_scan(*cell ? cell : COLUMNS[SLOWSTART].fallback, &number);
    end = end ? end + strspn(end, " ") : NULL;
    bool is_percent = end && g_str_equal(end, "%");
    uint64_t share = end ? ys_decimal_round(number, YS_WHOLE_STAGE / (is_percent ? 100 : 1)) : 0;
    if (!end || (*end && !is_percent) || number.negative || share > YS_WHOLE_STAGE)
        return ys_fail(error, origin,
                       "slowstart cannot be '%.60s'. Give a fraction from 0 to 1, such as 0.05",
                       cell);
    *billionths = MAX((int64_t)share, number.digits > 0);
    return true;
}

/* Where commas do not separate the cells, one is a decimal mark, unless it may mark thousands. */
static bool read_duration(const char *word, const YsCsv *row, YsTime *time, GError **error)
{
    g_autoptr(GString) plain =
        strchr(word, ',') && row->separator != ',' ? g_string_new(NULL) : NULL;
    bool has_decimal_comma =
        plain && !ys_numeral_respell(word, '.', plain) && ys_numeral_respell(word, ',', plain);
    double value = 0;
    if (!ys_field_parse(ys_field_info(YS_FIELD_DURATION), has_decimal_comma ? plain->str : word,
                        row->origin, &value, error))
        return false;
    *time = (YsTime)value;
    return true;
}

static bool read_durations(YsStage *stage, const YsTableRow *row, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(row->cells[DURATION], " \t\n", -1);
    YsTime *durations = g_new(YsTime, g_strv_length(words));
    stage->durations = durations;
    for (char **word = words; *word; word++)
        if (**word && !read_duration(*word, row->written, &durations[stage->n_durations++], error))
            return false;
    return true;
}

static bool read_numbers(Row *into, const YsTableRow *row, GError **error)
{
    double numbers[N_COLUMNS] = {0};
    for (int i = 0; i < N_COLUMNS; i++) {
        const char *cell = *row->cells[i] ? row->cells[i] : COLUMNS[i].fallback;
        if (cell && i != SLOWSTART && COLUMNS[i].kind != YS_KIND_TEXT &&
            !ys_field_parse(&COLUMNS[i], cell, row->written->origin, &numbers[i], error))
            return false;
    }
    YsStage *stage = &into->stage;
    into->app = (int)numbers[APP];
    stage->delay = (YsTime)numbers[DELAY];
    stage->withdraw = *row->cells[WITHDRAW] ? (YsTime)numbers[WITHDRAW] : YS_NEVER;
    stage->tasks = (int32_t)numbers[TASKS];
    stage->priority = (int32_t)numbers[PRIORITY];
    stage->size.memory = (int64_t)numbers[TASK_MB];
    stage->size.vcores = (int64_t)numbers[TASK_VCORES];
    return read_slowstart(row->cells[SLOWSTART], row->written->origin, &stage->slowstart, error);
}

/* Here, unlike in a trace from another tool, such a title can mean nothing else. */
static bool check_resources_declared(const YsHeader *header, GError **error)
{
    for (const YsHeading *heading = header->headings; heading < header->headings + header->width;
         heading++)
        if (!heading->info && g_str_has_prefix(heading->title, "task_"))
            return ys_refuse_undeclared(heading->title, header->origin, error);
    return true;
}

/* Equal texts get one address, and an empty one is NULL. */
static const char *keep(YsStageTable *table, const char *text)
{
    return *text ? g_string_chunk_insert_const(table->strings, text) : NULL;
}

static bool add_row(const YsTableRow *row, void *data, GError **error)
{
    YsStageTable *table = data;
    YsOrigin origin = row->written->origin;
    if (table->rows->len == 0 && !check_resources_declared(row->header, error))
        return false;
    if (!*row->cells[APP])
        return ys_fail(error, origin,
                       "this stage has no 'app'. Give the number of its row in the trace, from 1");
    if (!*row->cells[STAGE])
        return ys_fail(error, origin, "this stage has no name. Give it one in the column 'stage'");
    if (table->rows->len == YS_MAX_STAGES_IN_ALL)
        return ys_fail(error, origin, "there are more than %d stages. Replay a shorter period",
                       YS_MAX_STAGES_IN_ALL);
    Row added = {
        .stage = {.name = keep(table, row->cells[STAGE]), .label = keep(table, row->cells[LABEL])},
        .after = keep(table, row->cells[AFTER]),
        .line = origin.line};
    g_array_append_val(table->rows, added);
    Row *into = row_at(table, table->rows->len - 1);
    return read_numbers(into, row, error) && read_durations(&into->stage, row, error) &&
           ys_table_read_amounts(row, &table->resources, NULL, &into->stage.size, error);
}

/* The stages of one application, which are `count` rows from `first` */

typedef struct {
    YsStageTable *table;
    Row *first;
    int count;
} App;

/* The index of the first stage with this name; `count` if there is none. */
static int find_stage(const App *app, const char *name)
{
    const char *kept = keep(app->table, name);
    int index = 0;
    while (index < app->count && app->first[index].stage.name != kept)
        index++;
    return index;
}

static bool refuse_after(const App *app, int index, const char *name, GError **error)
{
    const Row *row = &app->first[index];
    YsOrigin origin = {app->table->path, row->line};
    int found = find_stage(app, name);
    if (found == index)
        return ys_fail(error, origin,
                       "stage '%.60s' comes after itself, which is a cycle. Take it out of 'after'",
                       name);
    if (found < app->count)
        return ys_fail(
            error, origin,
            "stage '%.60s' comes after '%.60s', which stands below it, on line %d. Put each "
            "stage below those that it waits for; if that cannot be done, break their cycle",
            row->stage.name, name, app->first[found].line);
    g_autofree const char **names = g_new0(const char *, (size_t)index + 1);
    for (int i = 0; i < index; i++)
        names[i] = app->first[i].stage.name;
    g_autofree char *remedy = index > 0 ? ys_suggest_remedy(name, names)
                                        : g_strdup("Add it above this row, or empty 'after'");
    return ys_fail(error, origin, "'after' names '%.60s', and app %d has no such stage. %s", name,
                   row->app, remedy);
}

static bool read_after(const App *app, int index, GError **error)
{
    Row *row = &app->first[index];
    g_auto(GStrv) names = ys_split_words(row->after);
    int32_t *after = g_new(int32_t, g_strv_length(names));
    bool is_listed[YS_MAX_STAGES] = {false};
    row->stage.after = after;
    for (char **name = names; *name; name++) {
        int earlier = find_stage(app, *name);
        if (earlier >= index)
            return refuse_after(app, index, *name, error);
        if (!is_listed[earlier])
            after[row->stage.n_after++] = earlier;
        is_listed[earlier] = true;
    }
    return true;
}

static bool link_stages(const App *app, GError **error)
{
    int64_t tasks = 0;
    for (int i = 0; i < app->count; i++) {
        const Row *row = &app->first[i];
        YsOrigin origin = {app->table->path, row->line};
        int namesake = find_stage(app, row->stage.name);
        tasks += row->stage.tasks;
        if (namesake < i)
            return ys_fail(error, origin,
                           "app %d already has a stage '%.60s', on line %d. Rename one", row->app,
                           row->stage.name, app->first[namesake].line);
        if (i == YS_MAX_STAGES || tasks > YS_MAX_TASKS)
            return ys_fail(error, origin,
                           "app %d has more than %d stages or %d tasks. Give it fewer", row->app,
                           YS_MAX_STAGES, YS_MAX_TASKS);
        if (row->after && !read_after(app, i, error))
            return false;
    }
    return true;
}

/* The whole table */

static int by_app(const void *one, const void *other)
{
    return ((const Row *)one)->app - ((const Row *)other)->app;
}

static bool link_apps(YsStageTable *table, GError **error)
{
    g_array_sort(table->rows, by_app); /* stable */
    for (guint next = 0; next < table->rows->len;) {
        App app = {table, row_at(table, next), 0};
        for (; next < table->rows->len && row_at(table, next)->app == app.first->app; next++)
            app.count++;
        if (!link_stages(&app, error))
            return false;
    }
    return true;
}

/* A trace from another tool may have both titles too. */
static int match_stages_csv(const char *text)
{
    const YsFieldInfo *own[] = {&COLUMNS[APP], &COLUMNS[STAGE], NULL};
    const YsFieldInfo *others[] = {ys_field_info(YS_FIELD_SUBMIT), ys_field_info(YS_FIELD_QUEUE),
                                   ys_field_info(YS_FIELD_USER), NULL};
    bool is_match = ys_header_match(text, own) == 2 && ys_header_match(text, others) == 0;
    return is_match ? YS_MATCH_CERTAIN - 1 : YS_MATCH_NONE;
}

static bool read_stages_csv(const YsInputFile *source, GError **error)
{
    const YsFieldInfo *columns[N_COLUMNS + 1] = {NULL};
    for (int i = 0; i < N_COLUMNS; i++)
        columns[i] = &COLUMNS[i];
    g_autoptr(YsStageTable) table = new_table(source->name);
    if (!ys_table_read(source, columns, 1U << YS_HELD_BY_TASK, add_row, table, error) ||
        !link_apps(table, error))
        return false;
    for (int i = 0; i < table->resources.count; i++)
        table->resources.uses[i].origin.file = table->path;
    if (source->stage_tables)
        g_ptr_array_add(source->stage_tables, g_steal_pointer(&table));
    return true;
}

const YsInputFormat YS_STAGES_CSV_INPUT = {match_stages_csv, read_stages_csv, "stages.csv",
                                           .is_known_by_name = true};

/* Joining it to its trace */

static bool has_own_trace(const char *folder)
{
    g_autofree char *plain = g_build_filename(folder, "trace.csv", NULL);
    g_autofree char *packed = g_strconcat(plain, ".gz", NULL);
    return g_file_test(plain, G_FILE_TEST_EXISTS) || g_file_test(packed, G_FILE_TEST_EXISTS);
}

/* The caller frees it. */
static char *folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_canonicalize_filename(folder, NULL);
}

YsStageTable *ys_stage_table_take(const YsInputFile *trace)
{
    GPtrArray *tables = trace->stage_tables;
    g_autofree char *own_folder = folder_of(trace->name);
    int chosen = -1;
    bool is_beside = false;
    for (guint i = 0; tables && i < tables->len && !is_beside; i++) {
        g_autofree char *folder = folder_of(((const YsStageTable *)tables->pdata[i])->path);
        is_beside = g_str_equal(folder, own_folder);
        if (is_beside || (chosen < 0 && !has_own_trace(folder)))
            chosen = (int)i;
    }
    if (chosen < 0)
        return NULL;
    YsStageTable *table = g_ptr_array_steal_index(tables, (guint)chosen);
    g_autofree char *name = g_path_get_basename(trace->name);
    if (!is_beside || !g_str_has_prefix(name, "trace.csv"))
        ys_findings_addf(trace->findings,
                         (YsFinding){"assumed", YS_SEVERITY_NOTE, .origin = {table->path, 0}},
                         "these are taken for the stages of %s", trace->name);
    return table;
}

YsResourceUses ys_stage_table_resources(const YsStageTable *table)
{
    return table->resources;
}

void ys_stage_table_apply(YsStageTable *table, int row, YsJob *job)
{
    g_array_set_size(table->stages, 0);
    while (table->n_applied < table->rows->len && row_at(table, table->n_applied)->app == row)
        g_array_append_vals(table->stages, &row_at(table, table->n_applied++)->stage, 1);
    if (table->stages->len == 0)
        return;
    table->plan = (YsPlan){.stages = &g_array_index(table->stages, YsStage, 0),
                           .n_stages = (int32_t)table->stages->len};
    ys_job_set_plan(job, &table->plan);
}

bool ys_stage_table_check_rows(const YsStageTable *table, const char *trace, int n_rows,
                               GError **error)
{
    if (table->n_applied == table->rows->len)
        return true;
    const Row *row = row_at(table, table->n_applied);
    return ys_fail(
        error, (YsOrigin){table->path, row->line},
        "app is %d, but %s has only %d %s. Give the number of a row, from 1 and without the header",
        row->app, trace, n_rows, n_rows == 1 ? "row" : "rows");
}

bool ys_stage_tables_check_taken(const GPtrArray *tables, GError **error)
{
    return tables->len == 0 ||
           ys_fail(
               error, (YsOrigin){((const YsStageTable *)tables->pdata[0])->path, 0},
               "these stages have no trace. Name the trace.csv beside them too, after this file");
}
