/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parts a queue's jobs by size where one stream, which draws each field by itself, would ask for
 * the wrong amount of work: when the large jobs are also the long ones, say. */
#include "sim/fit/parts.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum {
    FEWEST_ROWS = 15, /* in a class */
    MOST_SPLITS = 4,  /* one within another */
    MOST_SAMPLED = 5000,
};

#define TOLERANCE 0.05   /* of the work */
#define BEYOND_CHANCE 4. /* standard errors of a rank correlation */

/* The factors of a job's work. */
typedef enum {
    TASKS,
    TASK_MEMORY,
    AM_MEMORY,
    DURATION,
    N_FACTORS
} Factor;

typedef struct {
    double count;
    double with_tasks;
    double factors[N_FACTORS];
    double work;
} Sums;

/* Rows with a factor up to `value` go to one side. */
typedef struct {
    Factor factor;
    double value;
} Cut;

static double factor_of(const YsJob *job, Factor factor)
{
    const int64_t factors[N_FACTORS] = {job->tasks, job->task.memory, job->submission.am.memory,
                                        job->duration};
    return (double)factors[factor];
}

static void add_job(Sums *sums, const YsJob *job)
{
    sums->count++;
    sums->with_tasks += job->tasks > 0;
    for (Factor factor = 0; factor < N_FACTORS; factor++)
        sums->factors[factor] += factor != TASK_MEMORY || job->tasks ? factor_of(job, factor) : 0;
    sums->work += (factor_of(job, AM_MEMORY) + job->tasks * factor_of(job, TASK_MEMORY)) *
                  factor_of(job, DURATION);
}

/* How far one stream's work would be from that of these jobs. */
static double work_error(const Sums *sums)
{
    const double *factors = sums->factors;
    double task_memory = factors[TASK_MEMORY] / fmax(sums->with_tasks, 1);
    double memory = factors[AM_MEMORY] + factors[TASKS] * task_memory;
    return fabs(memory * factors[DURATION] / sums->count - sums->work);
}

/* Evenly spread over the rows. Returns how many. */
static size_t sample(const GArray *rows, Factor factor, double *values)
{
    size_t count = MIN(rows->len, MOST_SAMPLED);
    for (size_t i = 0; i < count; i++)
        values[i] = factor_of(&ys_row_at(rows, (guint)(i * rows->len / count))->job, factor);
    return count;
}

/* By ranks, since under heavy tails a few jobs move the work by chance alone. */
static bool has_correlation(const GArray *rows)
{
    g_autofree double *one = g_new(double, MOST_SAMPLED);
    g_autofree double *other = g_new(double, MOST_SAMPLED);
    g_autofree double *scratch = g_new(double, 2 * (size_t)MOST_SAMPLED);
    for (Factor first = 0; first < N_FACTORS; first++) {
        size_t count = sample(rows, first, one);
        for (Factor second = first + 1; second < N_FACTORS; second++) {
            sample(rows, second, other);
            double correlation = gsl_stats_spearman(one, 1, other, 1, count, scratch);
            if (fabs(correlation) * sqrt((double)count) > BEYOND_CHANCE)
                return true;
        }
    }
    return false;
}

static bool is_above(const YsJob *job, Cut cut)
{
    return factor_of(job, cut.factor) > cut.value;
}

/* Infinite if a side would be too small. */
static double error_after(const GArray *rows, Cut cut)
{
    Sums sides[2] = {0};
    for (guint i = 0; i < rows->len; i++)
        add_job(&sides[is_above(&ys_row_at(rows, i)->job, cut)], &ys_row_at(rows, i)->job);
    if (fmin(sides[0].count, sides[1].count) < FEWEST_ROWS)
        return INFINITY;
    return work_error(&sides[0]) + work_error(&sides[1]);
}

/* Whether any cut leaves less than `error`. */
static bool find_cut(const GArray *rows, double error, Cut *best)
{
    static const double SHARES[] = {0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99};
    g_autofree double *values = g_new(double, MOST_SAMPLED);
    double least = error;
    for (Factor factor = 0; factor < N_FACTORS; factor++) {
        size_t count = sample(rows, factor, values);
        gsl_sort(values, 1, count);
        Cut cut = {factor, -1};
        for (size_t i = 0; i < G_N_ELEMENTS(SHARES); i++) {
            double value = values[(size_t)(SHARES[i] * (double)(count - 1))];
            if (value == cut.value)
                continue;
            cut.value = value;
            double left = error_after(rows, cut);
            *best = left < least ? cut : *best;
            least = fmin(least, left);
        }
    }
    return least < error;
}

static Sums sum_up(const GArray *rows)
{
    Sums sums = {0};
    for (guint i = 0; i < rows->len; i++)
        add_job(&sums, &ys_row_at(rows, i)->job);
    return sums;
}

static void add_classes(GPtrArray *classes, GArray *rows, double allowed_error, int splits)
{
    Sums sums = sum_up(rows);
    Cut cut = {0};
    if (splits == MOST_SPLITS || rows->len < 2 * FEWEST_ROWS ||
        work_error(&sums) <= allowed_error || !has_correlation(rows) ||
        !find_cut(rows, work_error(&sums), &cut)) {
        g_ptr_array_add(classes, rows);
        return;
    }
    GArray *sides[] = {g_array_new(FALSE, FALSE, sizeof(YsRow)),
                       g_array_new(FALSE, FALSE, sizeof(YsRow))};
    for (guint i = 0; i < rows->len; i++)
        g_array_append_vals(sides[is_above(&ys_row_at(rows, i)->job, cut)], ys_row_at(rows, i), 1);
    g_array_unref(rows);
    add_classes(classes, sides[0], allowed_error, splits + 1);
    add_classes(classes, sides[1], allowed_error, splits + 1);
}

void ys_fit_add_classes(GPtrArray *classes, GArray *rows)
{
    add_classes(classes, rows, TOLERANCE * sum_up(rows).work, 0);
}
