/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The applications of all the histories that are read together. What several files tell of one is
 * joined by its id, and it becomes a job only when they have all been read. */
#pragma once

#include "sim/input/history/record.h"

/* The jobs go into `draft`. Both must outlive the result; `findings` may be NULL. */
YsAppRecords *ys_app_records_new(YsDraft *draft, YsFindings *findings);
void ys_app_records_free(YsAppRecords *records);

/* The history of one file, which `records` owns. */
YsHistory *ys_app_records_add_history(YsAppRecords *records, const char *name);

/* Copies the summary. Of several for one `id` (may be NULL) the latest counts. */
void ys_app_records_add_summary(YsAppRecords *records, const char *id, const YsAppSummary *summary,
                                YsHistory *history, int line);

void ys_app_records_add_line(YsAppRecords *records, const char *id, const YsContainerLine *line);

/* Names a ResourceManager's log, for the messages on what the logs lack. */
void ys_app_records_note_rm_log(YsAppRecords *records, const char *name);

/* Notes a file of Spark's or MapReduce's, to be read at the end. `text` is its content, or NULL if
 * that is still to be read from the path. */
void ys_app_records_add_log(YsAppRecords *records, YsAppType type, const char *path,
                            const char *text);

/* Adds the histories to the draft. It is an error if one has rows, but none that can be used. */
bool ys_app_records_finish(YsAppRecords *records, GError **error);
