/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `limits`. */
#pragma once

#include "sim/report/report.h"

typedef struct {
    const YsScenario *scenario;
    const GArray *leaves; /* of YsLeafLimits */
    const GArray *fits;   /* a YsFits for each */
    YsResource am;        /* the size that those are for */
} YsLimitsResult;

YsReport ys_limits_report(const YsLimitsResult *result);

/* `limits --access`. */
YsReport ys_access_report(const YsScenario *scenario);
