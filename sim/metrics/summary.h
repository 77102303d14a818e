/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The results of one or more replications of a scenario, pooled. */
#pragma once

#include "sim/metrics/scope.h"

typedef struct YsSummary YsSummary;

YsSummary *ys_summary_new(void);
void ys_summary_free(YsSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsSummary, ys_summary_free)

/* Keeps nothing of `result`. Adding in the order of replications gives the same bits each time. */
void ys_summary_add(YsSummary *summary, const YsResult *result);

unsigned ys_summary_replications(const YsSummary *summary);
const YsScope *ys_summary_total(const YsSummary *summary);

/* YsScope pointers: streams in the workload's order, the others by name, and so each queue before
 * its children. */
const GPtrArray *ys_summary_scopes(const YsSummary *summary, YsScopeKind kind);

/* NULL if no replication saw this scope. */
const YsScope *ys_summary_find(const YsSummary *summary, YsScopeKind kind, const char *name);

/* The trials' warnings. */
const YsFindings *ys_summary_findings(const YsSummary *summary);

/* 0 if the run was long enough to tell whether the cluster keeps up with the load. Otherwise a
 * length that would do, in whole hours or days. */
YsTime ys_length_needed(const YsSummary *summary, const YsScenario *scenario,
                        bool is_near_overload);

/* The same for a report: also 0 if the run has shown that the cluster does not keep up. */
YsTime ys_summary_length_needed(const YsSummary *summary, const YsScenario *scenario);

/* The sentence that says so. The caller frees it. */
char *ys_describe_short_run(const YsScenario *scenario, YsTime needed);
