/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The files of a case that Hadoop's own ResourceManager can replay. Its CSV is plain: it has no
 * quoting, and names must reach Hadoop unchanged. */
#pragma once

#include "base/settings.h"
#include "model/cluster.h"
#include "sim/report/run/app_log.h"
#include "sim/scenario/scenario.h"
#include "workloads/workload.h"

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
