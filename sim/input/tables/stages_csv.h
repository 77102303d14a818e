/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stages.csv that has been read, and waits for the trace whose rows it refers to. */
#pragma once

#include "sim/input/readers.h"

void ys_stage_table_free(YsStageTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsStageTable, ys_stage_table_free)

/* Hands over the table that belongs to this trace, or NULL: the first that waits in its folder, or
 * else the first that has no trace.csv beside it. */
YsStageTable *ys_stage_table_take(const YsInputFile *trace);

/* The custom resources of its stages, which the trace must index alike. */
YsResourceUses ys_stage_table_resources(const YsStageTable *table);

/* Gives the job of this row, from 1, its plan if it has one. The rows must come in order, and the
 * plan lasts until the next call. */
void ys_stage_table_apply(YsStageTable *table, int row, YsJob *job);

/* Fails if a stage belongs to a row beyond the trace's last. */
bool ys_stage_table_check_rows(const YsStageTable *table, const char *trace, int n_rows,
                               GError **error);

/* Fails if any table still waits. */
bool ys_stage_tables_check_taken(const GPtrArray *tables, GError **error);
