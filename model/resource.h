/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on (memory, vcores), under either of Hadoop's resource calculators. The default one
 * looks at memory alone; the dominant one ranks resources by their larger share of a base. */
#pragma once

#include "model/java.h"

#define YS_NOTHING ((YsResource){.memory = 0, .vcores = 0})

typedef struct {
    bool is_dominant;
    YsResource step; /* the minimum allocation, to which everything is rounded; positive */
} YsCalculator;

static inline YsResource ys_plus(YsResource a, YsResource b)
{
    return (YsResource){.memory = a.memory + b.memory, .vcores = a.vcores + b.vcores};
}

static inline YsResource ys_minus(YsResource a, YsResource b)
{
    return (YsResource){.memory = a.memory - b.memory, .vcores = a.vcores - b.vcores};
}

static inline YsResource ys_each_least(YsResource a, YsResource b)
{
    return (YsResource){.memory = MIN(a.memory, b.memory), .vcores = MIN(a.vcores, b.vcores)};
}

static inline YsResource ys_each_most(YsResource a, YsResource b)
{
    return (YsResource){.memory = MAX(a.memory, b.memory), .vcores = MAX(a.vcores, b.vcores)};
}

static inline bool ys_is_nothing(YsResource a)
{
    return (a.memory | a.vcores) == 0;
}

static inline bool ys_each_fits(YsResource a, YsResource b)
{
    return a.memory <= b.memory && a.vcores <= b.vcores;
}

/* Both parts, truncated, under either calculator. */
static inline YsResource ys_times(YsResource a, double factor)
{
    return (YsResource){.memory = ys_java_long((double)a.memory * factor),
                        .vcores = ys_java_long((double)a.vcores * factor)};
}

/* What the default calculator makes of an amount of memory. */
static inline YsResource ys_memory_only(int64_t memory)
{
    return (YsResource){.memory = memory, .vcores = memory > 0};
}

static inline bool ys_fits(const YsCalculator *calculator, YsResource a, YsResource b)
{
    return a.memory <= b.memory && (!calculator->is_dominant || a.vcores <= b.vcores);
}

static inline int ys_sign_of_difference(int64_t a, int64_t b)
{
    return a < b ? -1 : a > b;
}

int ys_compare_parts(YsResource base, YsResource a, YsResource b);

/* Shares are compared after multiplying by both parts of the base, which orders them the same
 * without dividing. */
static inline int ys_compare_shares(YsResource base, YsResource a, YsResource b)
{
    if (G_UNLIKELY(base.memory == 0 || base.vcores == 0))
        return ys_compare_parts(base, a, b);
    double a_memory = (double)a.memory * (double)base.vcores;
    double a_vcores = (double)a.vcores * (double)base.memory;
    double b_memory = (double)b.memory * (double)base.vcores;
    double b_vcores = (double)b.vcores * (double)base.memory;
    double difference = MAX(a_memory, a_vcores) - MAX(b_memory, b_vcores);
    if (difference == 0)
        difference = MIN(a_memory, a_vcores) - MIN(b_memory, b_vcores);
    return difference < 0 ? -1 : difference > 0;
}

/* Below, at or above 0, as `a` is less than, equal to or more than `b`. */
static inline int ys_compare(const YsCalculator *calculator, YsResource base, YsResource a,
                             YsResource b)
{
    if (!calculator->is_dominant)
        return ys_sign_of_difference(a.memory, b.memory);
    /* Shares are only needed when the two parts disagree. */
    if (a.memory < b.memory && a.vcores < b.vcores)
        return -1;
    if (a.memory > b.memory && a.vcores > b.vcores)
        return 1;
    return ys_compare_shares(base, a, b);
}

/* These two return one whole operand, and the left one on a tie. */
static inline YsResource ys_lesser(const YsCalculator *calculator, YsResource base, YsResource a,
                                   YsResource b)
{
    return ys_compare(calculator, base, a, b) <= 0 ? a : b;
}

static inline YsResource ys_greater(const YsCalculator *calculator, YsResource base, YsResource a,
                                    YsResource b)
{
    return ys_compare(calculator, base, a, b) >= 0 ? a : b;
}

/* Towards zero. Steps are nearly always powers of two, which need no division. */
static inline int64_t ys_truncate_to_step(int64_t value, int64_t step)
{
    if ((step & (step - 1)) == 0)
        return (value + (value < 0 ? step - 1 : 0)) & -step;
    return value / step * step;
}

static inline YsResource ys_round_down(const YsCalculator *calculator, YsResource a)
{
    int64_t memory = ys_truncate_to_step(a.memory, calculator->step.memory);
    if (!calculator->is_dominant)
        return ys_memory_only(memory);
    return (YsResource){.memory = memory,
                        .vcores = ys_truncate_to_step(a.vcores, calculator->step.vcores)};
}

static inline YsResource ys_round_up(const YsCalculator *calculator, YsResource a)
{
    return ys_round_down(
        calculator, ys_plus(a, ys_minus(calculator->step, (YsResource){.memory = 1, .vcores = 1})));
}

/* Multiplies, and rounds up to the step. */
static inline YsResource ys_scale(const YsCalculator *calculator, YsResource a, double factor)
{
    double memory = (double)a.memory * factor;
    if (!calculator->is_dominant)
        return ys_round_up(calculator,
                           (YsResource){.memory = ys_java_long(memory + 0.5), .vcores = 0});
    return ys_round_up(calculator,
                       (YsResource){.memory = ys_java_ceil((float)memory),
                                    .vcores = ys_java_ceil((float)((double)a.vcores * factor))});
}

static inline float ys_part_ratio(int64_t a, int64_t b)
{
    return a == 0 ? 0 : (float)a / (float)b;
}

/* How many times `b` goes into `a`, for the part where that is most. */
static inline float ys_ratio(const YsCalculator *calculator, YsResource a, YsResource b)
{
    float memory = ys_part_ratio(a.memory, b.memory);
    if (!calculator->is_dominant)
        return memory;
    float vcores = ys_part_ratio(a.vcores, b.vcores);
    return MAX(0, MAX(memory, vcores));
}

/* How large `a` is, in a measure whose quotients, rounded to float, are those of ys_divide(). */
static inline double ys_share_of(const YsCalculator *calculator, YsResource base, YsResource a)
{
    if (!calculator->is_dominant)
        return (double)(float)a.memory;
    double memory = base.memory == 0 ? 0 : (double)a.memory / (double)base.memory;
    double vcores = base.vcores == 0 ? 0 : (double)a.vcores / (double)base.vcores;
    return MAX(0, MAX(memory, vcores));
}

/* The larger share of `a` over the larger share of `b`. */
float ys_divide(const YsCalculator *calculator, YsResource base, YsResource a, YsResource b);

/* The size that a request really gets. */
YsResource ys_normalise(const YsCalculator *calculator, YsResource request, YsResource most);
