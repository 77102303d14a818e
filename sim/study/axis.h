/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The setting that a search varies, and the values that it can take. */
#pragma once

#include "sim/scenario/scenario.h"

typedef struct {
    YsKeyInfo key;
    bool has_range; /* the user gave `low` and `high`; else they are the key's own limits */
    double low;
    double high;
    double start;    /* the present value, or a usual one */
    double per_unit; /* values are whole multiples of 1 / per_unit; 0 if any will do */
    bool is_burst;   /* as in YsThresholds, like the next */
    double submissions_per_unit;
} YsAxis;

/* `vary` is KEY or KEY=LOW..HIGH. The axis must be zeroed before, and cleared in any case. */
bool ys_axis_init(YsAxis *axis, const YsScenario *scenario, const char *vary, GError **error);
void ys_axis_clear(YsAxis *axis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsAxis, ys_axis_clear)

/* The nearest value within the range that the key can take and a person can read. */
double ys_axis_snap(const YsAxis *axis, double value);

/* A value well between the two, in either order. NAN if there is none, or if they are within the
 * relative `tolerance`, which a whole-numbered key ignores when it is 0. */
double ys_axis_between(const YsAxis *axis, double one, double other, double tolerance);

/* The scenario with the key set to `value`. */
YsScenario *ys_axis_scenario_at(const YsAxis *axis, const YsScenario *base, double value,
                                YsFindings *findings, GError **error);
