/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files of --apps and --trace-out. */
#pragma once

#include <glib.h>

#include "base/settings.h"
#include "model/cluster.h"
#include "sim/metrics/record.h"
#include "sim/report/data.h"
#include "sim/scenario/scenario.h"
#include "workloads/workload.h"

/* A CSV file with a row per application, in the order of their numbers */

typedef struct {
    const char *header;
    void (*put)(YsData *data, const YsRecord *record);
} YsAppColumns;

/* What became of each application: the file of --apps. */
extern const YsAppColumns YS_OUTCOME_COLUMNS;

typedef struct YsAppLog YsAppLog;

/* Writes the header. `out` must outlive the log. */
YsAppLog *ys_app_log_new(const YsAppColumns *columns, FILE *out);
void ys_app_log_free(YsAppLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsAppLog, ys_app_log_free)

/* Takes the records in any order. A row is kept in memory until all before it have come. */
void ys_app_log_add(YsAppLog *log, const YsRecord *record);

/* A case that Hadoop's own ResourceManager can replay. Its CSV is plain: it has no quoting, and
 * names must reach Hadoop unchanged. */

/* A file that is known before the run. It fails on a name that plain CSV cannot hold. */
typedef struct {
    const char *name;
    bool (*write)(const YsScenario *scenario, FILE *out, GError **error);
} YsCaseFile;

/* The settings as they are in effect, --set included, the nodes, and Hadoop's version. The list
 * ends with a file that has no name. */
extern const YsCaseFile YS_CASE_FILES[];

/* trace.csv. Each job must have passed the check of its names. */
extern const YsAppColumns YS_TRACE_COLUMNS;
bool ys_case_check_names(const YsJob *job, GError **error);

/* Says where a replay of the trace may differ from the run. */
void ys_case_warn_of_launchers(const YsWorkload *workload, YsFindings *findings);
