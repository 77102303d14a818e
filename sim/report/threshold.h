/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `threshold`. */
#pragma once

#include "sim/report/report.h"
#include "sim/study/threshold/threshold.h"

typedef struct {
    const YsScenario *scenario;
    const YsThresholds *found; /* for a page, with an overview */
    uint64_t seed;
} YsThresholdResult;

YsReport ys_threshold_report(const YsThresholdResult *result);

/* `threshold` without a load. */
typedef struct {
    const YsScenario *scenario;
    const YsSubmission *sample;
    const GArray *thresholds; /* of YsBurstThreshold */
} YsBurstResult;

YsReport ys_burst_report(const YsBurstResult *result);
