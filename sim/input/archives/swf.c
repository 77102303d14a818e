/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The Standard Workload Format of the Parallel Workloads Archive. It writes -1 for "unknown". */
#include <math.h>
#include <string.h>

#include "base/text/split.h"
#include "base/text/units.h"
#include "sim/input/archives/archives.h"

#define SEPARATORS " \t"
#define KIBI 1024.0
/* A submit time past this, the year 1990, counts from 1970 rather than from the log's start. */
#define EARLIEST_DATE 631152000.0

enum {
    JOB = 0,
    SUBMIT = 1,
    RUN_TIME = 3,
    PROCESSORS = 4,
    USED_MEMORY = 6,
    REQUESTED_PROCESSORS = 7,
    REQUESTED_MEMORY = 9,
    STATUS = 10,
    USER = 11,
    GROUP = 12,
    N_STANDARD_COLUMNS = 18,
    NODE_LIST = 18, /* in MetaCentrum's logs only */
    N_COLUMNS
};

/* The statuses of the pieces of a job that was swapped out. The whole has a line of its own. */
enum {
    FIRST_PARTIAL_STATUS = 2,
    LAST_PARTIAL_STATUS = 4
};

static int match_swf(const char *text)
{
    g_autofree char *line = ys_columns_first_row(text, ";");
    char *cells[N_STANDARD_COLUMNS];
    if (ys_columns_split(line, SEPARATORS, cells, N_STANDARD_COLUMNS) < N_STANDARD_COLUMNS)
        return YS_MATCH_NONE;
    for (int i = 0; i <= STATUS; i++) {
        if (isnan(ys_number_or_nan(cells[i])))
            return YS_MATCH_NONE;
    }
    return YS_MATCH_CERTAIN;
}

static void read_comment(const char *comment, YsHistory *history)
{
    static const char KEY[] = "UnixStartTime:";
    const char *found = strstr(comment, KEY);
    double start = found ? YS_SECOND * ys_number_or_nan(found + strlen(KEY)) : -1;
    if (ys_is_in_range(YS_FIELD_SUBMIT, start))
        ys_history_set_epoch(history, llround(start));
}

static double first_known(char *const *cells, int column, int otherwise)
{
    double value = ys_number_or_nan(cells[column]);
    return value <= 0 ? ys_number_or_nan(cells[otherwise]) : value;
}

static double task_memory(char *const *cells, double processors, YsHistory *history)
{
    double requested = ys_number_or_nan(cells[REQUESTED_MEMORY]);
    if (requested > 0 && cells[NODE_LIST] && cells[NODE_LIST][0] == '{') {
        ys_history_assume(history, "task_memory",
                          "in rows with a list of nodes, the requested memory is taken to be bytes "
                          "for the whole job");
        return requested / processors / KIBI / KIBI;
    }
    double kilobytes = first_known(cells, REQUESTED_MEMORY, USED_MEMORY);
    if (kilobytes > 0 || isnan(kilobytes))
        return kilobytes / KIBI;
    ys_assume_task_size(history);
    return YS_ASSUMED_MEMORY;
}

static const char *find_fault(char *const *cells, YsTaskGroup tasks)
{
    double status = ys_number_or_nan(cells[STATUS]);
    if (status >= FIRST_PARTIAL_STATUS && status <= LAST_PARTIAL_STATUS)
        return "the row is one piece of a job that ran in several (status 2 to 4)";
    if (tasks.duration < 0)
        return "the run time is negative";
    if (isnan(tasks.count) || tasks.count < 1)
        return "the number of processors is unknown";
    return NULL;
}

/* "user7" for 7. NULL for an unknown one; a name stays as it is. */
static char *name_by_number(const char *prefix, const char *cell)
{
    if (cell[0] == '-')
        return NULL;
    return g_strconcat(g_ascii_isdigit(cell[0]) ? prefix : "", cell, NULL);
}

static void read_job(char *const *cells, YsHistory *history, int line)
{
    YsTaskGroup tasks = {.count = first_known(cells, PROCESSORS, REQUESTED_PROCESSORS),
                         .duration = YS_SECOND * ys_number_or_nan(cells[RUN_TIME]),
                         .vcores = 1};
    YsTaskMix mix = {.fault = find_fault(cells, tasks)};
    if (!mix.fault)
        tasks.memory = task_memory(cells, tasks.count, history);
    ys_task_mix_add(&mix, tasks);

    g_autofree char *user = name_by_number("user", cells[USER]);
    g_autofree char *group = name_by_number("group", cells[GROUP]);
    g_autofree char *name = name_by_number("job", cells[JOB]);
    YsRow row = ys_row_default();
    if (user) {
        row.user = user;
        row.groups = group;
    } else {
        ys_history_assume(history, "user", "jobs without a user are taken to have the same one");
    }
    if (name)
        row.job.submission.name = name;
    double submit = ys_number_or_nan(cells[SUBMIT]);
    if (submit > EARLIEST_DATE && !mix.fault)
        ys_history_set_epoch(history, 0);
    ys_task_mix_submit(&mix, row, YS_SECOND * submit, 0, history, line);
}

static void read_line(char *text, YsHistory *history, int line)
{
    if (text[strspn(text, SEPARATORS)] == ';') {
        read_comment(text, history);
        return;
    }
    char *cells[N_COLUMNS] = {0};
    size_t count = ys_columns_split(text, SEPARATORS, cells, N_COLUMNS);
    if (count >= N_STANDARD_COLUMNS)
        read_job(cells, history, line);
    else if (count > 0)
        ys_history_skip(history, "the row has fewer than 18 columns", line);
}

static bool read_swf(const YsInputFile *source, GError **error)
{
    g_autoptr(YsHistory) history = ys_history_new(source);
    ys_history_assume(history, NULL,
                      "each processor is taken to be a task of 1 vcore, which starts without "
                      "waiting for the job's others");
    ys_history_assume(history, "queue", "every job is taken to go to the queue default");
    ys_assume_am_size(history);
    char *cursor = source->text;
    for (int line = 1; *cursor; line++)
        read_line(ys_cut_line(&cursor), history, line);
    return ys_history_finish(history, error);
}

const YsInputFormat YS_SWF_INPUT = {match_swf, read_swf, .name_pattern = "*.swf"};
