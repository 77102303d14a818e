/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/resource.h"

int ys_first_above(YsResource a, YsResource b)
{
    for (int i = 0; i < YS_N_RESOURCES; i++)
        if (a.value[i] > b.value[i])
            return i;
    return YS_MEMORY;
}

/* Without a base to take shares of, each part counts for itself, and a mixed result is a tie. */
static int compare_parts(YsResource base, YsResource a, YsResource b)
{
    int by_memory = ys_sign_of_difference(a.memory, b.memory);
    int by_vcores = ys_sign_of_difference(a.vcores, b.vcores);
    if (ys_is_nothing(base))
        return CLAMP(by_memory + by_vcores, -1, 1);
    return base.memory != 0 ? by_memory : by_vcores;
}

/* Multiplying each resource by the other one of the base orders shares the same as dividing. */
int ys_compare_shares(YsResource base, YsResource a, YsResource b)
{
    if (G_UNLIKELY(base.memory == 0 || base.vcores == 0))
        return compare_parts(base, a, b);
    double a_memory = (double)a.memory * (double)base.vcores;
    double a_vcores = (double)a.vcores * (double)base.memory;
    double b_memory = (double)b.memory * (double)base.vcores;
    double b_vcores = (double)b.vcores * (double)base.memory;
    double difference = MAX(a_memory, a_vcores) - MAX(b_memory, b_vcores);
    if (difference == 0)
        difference = MIN(a_memory, a_vcores) - MIN(b_memory, b_vcores);
    return difference < 0 ? -1 : difference > 0;
}

float ys_divide(const YsCalculator *calculator, YsResource base, YsResource a, YsResource b)
{
    if (!calculator->is_dominant)
        return ys_ratio(calculator, a, b);
    return (float)(ys_dominant_share(calculator, base, a) / ys_dominant_share(calculator, base, b));
}

YsResource ys_normalise(const YsCalculator *calculator, YsResource request, YsResource most)
{
    YsResource size =
        ys_round_up(calculator, ys_each_most(request, calculator->minimum_allocation));
    if (!calculator->is_dominant)
        return ys_memory_only(MIN(size.memory, most.memory));
    return ys_each_least(size, most);
}
