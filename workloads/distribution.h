/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A number of a stream: a constant, or a distribution such as exp(10min). */
#pragma once

#include <gsl/gsl_randist.h>

#include "workloads/fields.h"
#include "workloads/random.h"

typedef enum {
    YS_DISTRIBUTION_CONSTANT,
    YS_DISTRIBUTION_EXPONENTIAL,
    YS_DISTRIBUTION_UNIFORM,
    YS_DISTRIBUTION_LOGNORMAL,
    YS_DISTRIBUTION_PARETO,
    YS_DISTRIBUTION_CHOICE,
} YsDistributionKind;

/* All zeros is the constant 0. */
struct YsDistribution {
    YsDistributionKind kind;
    bool is_whole;
    double least; /* draws are kept between these two */
    double most;
    double mean;  /* before rounding; at most `most` */
    double scale; /* Pareto's minimum, or the mean of a lognormal's logarithm */
    double shape; /* Pareto's shape, or the deviation of a lognormal's logarithm */
    double *choices;
    gsl_ran_discrete_t *chooser;
};

YsDistribution ys_distribution_constant(double value);

/* Reads the setting's value, in the unit and the range of the field. Every parameter is checked
 * here, so that GSL never meets one that would make it call its error handler. */
bool ys_distribution_parse(YsDistribution *distribution, const YsFieldInfo *info,
                           const YsSetting *setting, GError **error);

void ys_distribution_clear(YsDistribution *distribution);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsDistribution, ys_distribution_clear)

static inline bool ys_distribution_is_random(const YsDistribution *distribution)
{
    return distribution->kind != YS_DISTRIBUTION_CONSTANT;
}

/* Whole, if the field is. The same key always gives the same value. */
double ys_distribution_draw(const YsDistribution *distribution, YsKey key);

/* Lists with weights, as in choice(1g:3, 2g) and users=ann:3, bob */

/* Reads a number of 0 or more that is part of the setting's value. */
bool ys_parse_weight(const YsSetting *setting, const char *text, double *weight, GError **error);

/* Cuts ":WEIGHT" off each item (1 where there is none), and returns the weights as shares of their
 * sum, which the caller frees. Fails if there is no item with a weight above 0. */
double *ys_take_weights(const YsSetting *setting, GStrv items, GError **error);

/* Refuses a list in which a comma may mark decimals or thousands, as in "ann:1,5". A list of
 * numbers may do without spaces, if it does so throughout. */
bool ys_check_commas(const YsSetting *setting, bool lists_numbers, GError **error);
