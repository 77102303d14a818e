/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A list of jobs in memory. A reader adds the rows and finishes it; from then on it is immutable,
 * and drafts and threads share it. */
#pragma once

#include "workloads/fields.h"
#include "workloads/names.h"

typedef struct YsTrace YsTrace;

/* Named after the file, without folder or extension: "trace" for "case/trace.csv". */
YsTrace *ys_trace_new(const char *path);
YsTrace *ys_trace_ref(YsTrace *trace);
void ys_trace_unref(YsTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsTrace, ys_trace_unref)

/* Copies the row, its strings and its plan. All rows must index their custom resources alike. */
void ys_trace_add(YsTrace *trace, const YsRow *row);

/* Adds `shift` to every submit time. Only for a trace that is not shared yet. */
void ys_trace_move(YsTrace *trace, YsTime shift);

/* Puts the rows in order: by submit time, then as they were added. Of the lists of groups of a
 * user, the first in that order counts. */
void ys_trace_finish(YsTrace *trace);

const char *ys_trace_path(const YsTrace *trace);
const char *ys_trace_name(const YsTrace *trace);
size_t ys_trace_length(const YsTrace *trace);
int64_t ys_trace_n_tasks(const YsTrace *trace);

/* The custom resources of its rows. */
const YsResourceUses *ys_trace_resources(const YsTrace *trace);
bool ys_trace_has_plans(const YsTrace *trace);

/* The row at `index`, with the groups that count for its user. The trace owns the strings. */
YsRow ys_trace_row(const YsTrace *trace, size_t index);

YsTime ys_trace_submit_time(const YsTrace *trace, size_t index);

/* A trace whose names, users and custom resources are those of one workload. */
typedef struct YsBoundTrace YsBoundTrace;

/* Adds the trace's names and users to `names`. Both must outlive the result. */
YsBoundTrace *ys_trace_bind(const YsTrace *trace, YsNames *names,
                            const YsCustomResources *resources);
void ys_bound_trace_free(YsBoundTrace *bound);

/* Fills in all but the job's `stream`. */
void ys_bound_trace_get(const YsBoundTrace *bound, size_t index, YsJob *job);
