/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `run`. */
#pragma once

#include "sim/metrics/summary.h"
#include "sim/report/report.h"
#include "sim/report/run/timeline.h"

typedef struct {
    const YsScenario *scenario;
    const YsSummary *summary;
    const YsTimeline *timeline; /* only a page needs it */
    uint64_t seed;
} YsRunResult;

YsReport ys_run_report(const YsRunResult *result);

/* YsRemarks: the headline, then what lies behind it. The caller frees the array. */
GArray *ys_run_verdict(const YsScenario *scenario, const YsSummary *summary);

/* Says which launchers are stuck for children that get no AM, and why. NULL if there are none. */
char *ys_describe_launcher_deadlock(const YsScenario *scenario, const YsSummary *summary);

/* Says where to find the causes that were left out. NULL if there are none. */
char *ys_describe_lesser_causes(guint count);
