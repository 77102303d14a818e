/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `compare`. */
#pragma once

#include "sim/report/report.h"
#include "sim/study/compare/comparison.h"

YsReport ys_comparison_report(const YsComparison *comparison);

/* Its parts in words. The caller frees what is not const. */

/* "before" or "after". */
const char *ys_side_name(YsSide side);

/* "finished", "wait p95": a metric as a heading. */
const char *ys_metric_label(YsMetricId id);

/* "+12.5 points", "-3min", "0"; also "undefined", "+endless" and "-endless". */
char *ys_describe_rise(YsMetricId id, double rise);

/* The metric on one side, with ">=" for a lower bound; "-" if it is undefined. */
char *ys_describe_side(const YsScopeChange *change, YsSide side, YsMetricId id);

/* The value on one side: "not set", "40", "40 (ignored)". */
char *ys_describe_setting(const YsSettingChange *change, YsSide side);

/* "FILE:LINE" after the change, or for a key that is gone, before it. */
char *ys_describe_setting_origin(const YsSettingChange *change);

/* Its column in the result of `limits`, and a heading. */
const char *ys_allowance_key(YsAllowance allowance);
const char *ys_allowance_label(YsAllowance allowance);
bool ys_allowance_is_vcores(YsAllowance allowance);

/* The limit on one side with its unit, or "-". */
char *ys_describe_allowance(const YsLimitChange *change, YsSide side);

/* "outcome", "queue", "waits-longer" or "waits-less". */
const char *ys_turn_name(YsDifference turn);

/* "rejected (queue-max-apps)", "finished in another queue". */
char *ys_describe_fate_kind(const YsChangeGroup *kind, YsSide side);

/* "finished, waited 5min", or for a change of queue "finished in root.etl". */
char *ys_describe_fate(const YsApplicationEnd *end, YsDifference turn);

/* YsRemarks: who gains and who loses, then why. The caller frees the array. */
GArray *ys_comparison_verdict(const YsComparison *comparison);

/* The versions, the seed and what the intervals rest on. The caller frees it. */
char *ys_comparison_method(const YsComparison *comparison);

/* The comparison for programs, with a row for each scope. */
void ys_put_comparison(YsData *data, const void *subject);
