/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The MapReduce workloads of SWIM, which tell only when a job came and how many bytes it moved. */
#include <math.h>

#include "base/text/decimal.h"
#include "base/text/fold.h"
#include "base/text/split.h"
#include "base/text/units.h"
#include "sim/input/archives/archives.h"
#include "sim/input/tables/table.h"

/* A spreadsheet may have put the cells in quotes. */
#define SEPARATORS "\t\""
#define MEBI (1024.0 * 1024.0)
#define BYTES_PER_MAP (128 * MEBI)
#define BYTES_PER_REDUCE (1024 * MEBI)
#define BYTES_PER_SECOND (8 * MEBI)
#define SECONDS_TO_START 10

enum {
    NAME,
    SUBMIT,
    GAP,
    INPUT,
    SHUFFLE,
    OUTPUT,
    N_COLUMNS
};

static const char WORK[] =
    "a job is taken to have a map for each 128m of input and a reduce for each 1g of shuffle, and "
    "a task to take 10s and then move 8m a second";

/* In a format of whole numbers, 1.500 may well be 1500. */
static bool may_have_thousands(const char *cell)
{
    if (!strchr(cell, '.') || strpbrk(cell, "eE"))
        return false;
    g_autoptr(GString) plain = g_string_new(NULL);
    return ys_numeral_respell(cell, ',', plain);
}

static bool parse_numbers(char *const *cells, double numbers[N_COLUMNS])
{
    for (int i = SUBMIT; i < N_COLUMNS; i++) {
        numbers[i] = ys_number_or_nan(cells[i]);
        if (isnan(numbers[i]) || may_have_thousands(cells[i]))
            return false;
    }
    return true;
}

static int match_swim(const char *text)
{
    g_autofree char *line = ys_columns_first_row(text, "#");
    char *cells[N_COLUMNS];
    double numbers[N_COLUMNS];
    /* A number in place of the name would make it SWF, or some other table. */
    bool is_swim = ys_columns_split(line, SEPARATORS, cells, N_COLUMNS) == N_COLUMNS &&
                   isnan(ys_number_or_nan(cells[NAME])) && parse_numbers(cells, numbers);
    return is_swim ? YS_MATCH_CERTAIN : YS_MATCH_NONE;
}

static YsTaskMix estimate_tasks(const double numbers[N_COLUMNS])
{
    if (numbers[INPUT] < 0 || numbers[SHUFFLE] < 0 || numbers[OUTPUT] < 0)
        return (YsTaskMix){.fault = "a number of bytes is negative"};
    double maps = fmax(1, ceil(numbers[INPUT] / BYTES_PER_MAP));
    double count = maps + ceil(numbers[SHUFFLE] / BYTES_PER_REDUCE);
    double bytes = numbers[INPUT] + numbers[SHUFFLE] + numbers[OUTPUT];
    double seconds = SECONDS_TO_START + bytes / count / BYTES_PER_SECOND;
    YsTaskMix mix = {0};
    ys_task_mix_add(&mix, (YsTaskGroup){count, YS_SECOND * seconds, YS_ASSUMED_MEMORY, 1});
    return mix;
}

static void read_line(char *text, YsHistory *history, int line)
{
    text = g_strstrip(text);
    if (*text == '\0' || *text == '#')
        return;
    char *cells[N_COLUMNS];
    double numbers[N_COLUMNS];
    if (ys_columns_split(text, SEPARATORS, cells, N_COLUMNS) < N_COLUMNS ||
        !parse_numbers(cells, numbers)) {
        ys_history_skip(
            history,
            "the row is not a name and five numbers, written plainly and with tabs between them",
            line);
        return;
    }
    if (ys_is_total(cells[NAME])) {
        ys_history_skip(history, "the row holds totals", line);
        return;
    }
    YsRow row = ys_row_default();
    row.job.submission.name = cells[NAME];
    YsTaskMix mix = estimate_tasks(numbers);
    ys_task_mix_submit(&mix, row, YS_SECOND * numbers[SUBMIT], 0, history, line);
}

static bool read_swim(const YsInputFile *source, GError **error)
{
    g_autoptr(YsHistory) history = ys_history_new(source);
    ys_history_assume(history, "duration", WORK);
    ys_history_assume(history, "queue", "every job is taken to go to the queue default");
    ys_history_assume(history, "user", "every job is taken to have the same user");
    ys_assume_am_size(history);
    ys_assume_task_size(history);
    char *cursor = ys_fold_to_ascii(source->text);
    for (int line = 1; *cursor; line++)
        read_line(ys_cut_line(&cursor), history, line);
    return ys_history_finish(history, error);
}

const YsInputFormat YS_SWIM_INPUT = {match_swim, read_swim, .name_pattern = "*.tsv"};
