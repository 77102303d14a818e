/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on resources, under either of Hadoop's resource calculators. The default one looks at
 * memory alone; the dominant one ranks resources by their largest share of a base. */
#pragma once

#include "model/java.h"

#define YS_NOTHING ((YsResource){.memory = 0})

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot have them */
#define YS_EACH_RESOURCE(i) _Pragma("GCC unroll 8") for (int i = 0; i < YS_N_RESOURCES; i++)

/* Only those that the cluster has. The rest are 0 everywhere, so they need no work. */
#define YS_EACH_DECLARED(calculator, i)                                                            \
    YS_EACH_RESOURCE (i)                                                                           \
        if ((i) < ys_count_resources(calculator))

typedef struct {
    bool is_dominant;
    uint8_t n_custom; /* only the dominant calculator has any */
    bool has_nan_ratios;
    uint8_t custom_order[YS_N_RESOURCES - YS_FIRST_CUSTOM]; /* their indexes, in Hadoop's order */
    YsResource minimum_allocation; /* to which everything is rounded; 0 only for a custom one */
} YsCalculator;

static inline int ys_count_resources(const YsCalculator *calculator)
{
    return YS_FIRST_CUSTOM + calculator->n_custom;
}

/* ---- The same under both calculators, resource by resource ---- */

static inline YsResource ys_all_of(int64_t value)
{
    YsResource all;
    YS_EACH_RESOURCE (i)
        all.value[i] = value;
    return all;
}

static inline YsResource ys_plus(YsResource a, YsResource b)
{
    YS_EACH_RESOURCE (i)
        a.value[i] += b.value[i];
    return a;
}

static inline YsResource ys_minus(YsResource a, YsResource b)
{
    YS_EACH_RESOURCE (i)
        a.value[i] -= b.value[i];
    return a;
}

/* Truncated. */
static inline YsResource ys_times(YsResource a, double factor)
{
    YS_EACH_RESOURCE (i)
        if (i < YS_FIRST_CUSTOM || a.value[i] != 0)
            a.value[i] = ys_java_long((double)a.value[i] * factor);
    return a;
}

static inline YsResource ys_each_least(YsResource a, YsResource b)
{
    YS_EACH_RESOURCE (i)
        a.value[i] = MIN(a.value[i], b.value[i]);
    return a;
}

static inline YsResource ys_each_most(YsResource a, YsResource b)
{
    YS_EACH_RESOURCE (i)
        a.value[i] = MAX(a.value[i], b.value[i]);
    return a;
}

static inline bool ys_each_fits(YsResource a, YsResource b)
{
    YS_EACH_RESOURCE (i)
        if (a.value[i] > b.value[i])
            return false;
    return true;
}

static inline bool ys_is_equal(YsResource a, YsResource b)
{
    int64_t difference = 0;
    YS_EACH_RESOURCE (i)
        difference |= a.value[i] ^ b.value[i];
    return difference == 0;
}

static inline bool ys_is_nothing(YsResource a)
{
    return ys_is_equal(a, YS_NOTHING);
}

/* The first resource of which `a` has more than `b`; memory if there is none. */
int ys_first_above(YsResource a, YsResource b);

/* ---- Comparing ---- */

static inline int ys_sign_of_difference(int64_t a, int64_t b)
{
    return a < b ? -1 : a > b;
}

static inline bool ys_fits(const YsCalculator *calculator, YsResource a, YsResource b)
{
    return a.memory <= b.memory && (!calculator->is_dominant || ys_each_fits(a, b));
}

/* A node is turned away for too little memory or vcores, but not for lack of a custom resource. */
static inline bool ys_may_register(const YsCalculator *calculator, YsResource node)
{
    return node.memory >= calculator->minimum_allocation.memory &&
           node.vcores >= calculator->minimum_allocation.vcores;
}

/* The dominant calculator's order: by the largest share of `base`, then by the next largest, and so
 * on. A resource that the base lacks does not count. */
int ys_compare_shares(YsResource base, YsResource a, YsResource b);

/* The same for memory and vcores alone, of which the base has both. Multiplying each resource by
 * the other one of the base orders shares the same as dividing. */
static inline int ys_compare_two_shares(YsResource base, YsResource a, YsResource b)
{
    if (a.memory < b.memory && a.vcores < b.vcores)
        return -1;
    if (a.memory > b.memory && a.vcores > b.vcores)
        return 1;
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
    if (G_LIKELY(calculator->n_custom == 0 && base.memory != 0 && base.vcores != 0))
        return ys_compare_two_shares(base, a, b);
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

/* ---- Rounding to the minimum allocation ---- */

/* What the default calculator makes of an amount of memory. */
static inline YsResource ys_memory_only(int64_t memory)
{
    return (YsResource){.memory = memory, .vcores = memory > 0};
}

/* Towards zero. Steps are nearly always powers of two, which need no division. */
static inline int64_t ys_truncate_to_step(int64_t value, int64_t step)
{
    step = MAX(step, 1);
    if ((step & (step - 1)) == 0)
        return (value + (value < 0 ? step - 1 : 0)) & -step;
    return value / step * step;
}

static inline YsResource ys_round_down(const YsCalculator *calculator, YsResource a)
{
    if (!calculator->is_dominant)
        return ys_memory_only(ys_truncate_to_step(a.memory, calculator->minimum_allocation.memory));
    YS_EACH_DECLARED (calculator, i)
        a.value[i] = ys_truncate_to_step(a.value[i], calculator->minimum_allocation.value[i]);
    return a;
}

static inline YsResource ys_round_up(const YsCalculator *calculator, YsResource a)
{
    YS_EACH_DECLARED (calculator, i)
        a.value[i] += MAX(calculator->minimum_allocation.value[i], 1) - 1;
    return ys_round_down(calculator, a);
}

/* Multiplies, and rounds up. On the way, the default calculator takes the nearest whole number, and
 * the dominant one the next above a float32. */
static inline YsResource ys_scale(const YsCalculator *calculator, YsResource a, double factor)
{
    if (!calculator->is_dominant)
        return ys_round_up(calculator,
                           ys_memory_only(ys_java_long((double)a.memory * factor + 0.5)));
    YS_EACH_DECLARED (calculator, i)
        a.value[i] = ys_java_ceil((float)((double)a.value[i] * factor));
    return ys_round_up(calculator, a);
}

/* The size that a request really gets: at least the minimum allocation, rounded up, up to `most`.
 */
YsResource ys_normalise(const YsCalculator *calculator, YsResource request, YsResource most);

/* ---- Ratios ---- */

static inline float ys_part_ratio(int64_t a, int64_t b)
{
    return a == 0 ? 0 : (float)a / (float)b;
}

/* Carries the largest ratio of memory and vcores on through the custom resources. */
float ys_custom_ratio(const YsCalculator *calculator, float most, YsResource a, YsResource b);

/* How many times `b` goes into `a`, for the resource where that is most. */
static inline float ys_ratio(const YsCalculator *calculator, YsResource a, YsResource b)
{
    if (!calculator->is_dominant)
        return ys_part_ratio(a.memory, b.memory);
    float most = 0;
    for (int i = 0; i < YS_FIRST_CUSTOM; i++) {
        float ratio = ys_part_ratio(a.value[i], b.value[i]);
        most = MAX(most, ratio);
    }
    return G_UNLIKELY(calculator->n_custom > 0) ? ys_custom_ratio(calculator, most, a, b) : most;
}

/* How large `a` is, in a measure whose quotients, rounded to float, are those of ys_divide(). */
static inline double ys_dominant_share(const YsCalculator *calculator, YsResource base,
                                       YsResource a)
{
    if (!calculator->is_dominant)
        return (double)(float)a.memory;
    double most = 0;
    YS_EACH_DECLARED (calculator, i) {
        double share = base.value[i] == 0 ? 0 : (double)a.value[i] / (double)base.value[i];
        most = MAX(most, share);
    }
    return most;
}

/* The largest share of `a` over the largest share of `b`. */
float ys_divide(const YsCalculator *calculator, YsResource base, YsResource a, YsResource b);
