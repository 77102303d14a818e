/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "sim/study/threshold/threshold.h"
#include "sim/study/trials.h"
#include "tests/unit/metrics/fixture.h"

#define NODES_OF_100G "nodes.n.count=10 nodes.n.memory=10g nodes.n.vcores=10 "

/* Ten applications at a time, and the rest are rejected. */
#define TEN_PLACES NODES_OF_100G "maximum-applications=10 maximum-am-resource-percent=1 "

/* Ten AMs at a time, and the rest wait. */
#define TEN_AMS NODES_OF_100G "maximum-am-resource-percent=0.1 "

#define TEN_ERLANG "stream.s.rate=60/h stream.s.duration=exp(10min)"

/* These take the settings of scenario_of, and must succeed. */
YsSummary *replicate(const char *settings, unsigned replications, unsigned jobs);

/* `vary` and `until` may be NULL. */
YsThresholds *search(const char *settings, const char *vary, const char *until);

static inline const YsThreshold *nth_threshold(const YsThresholds *all, guint index)
{
    return all->thresholds->pdata[index];
}

static inline YsEstimate total_of(const YsSummary *summary, YsMetricId id)
{
    return ys_scope_estimate(ys_summary_total(summary), id);
}
