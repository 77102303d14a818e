/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds a trace from a record of past jobs, and accounts for what was left out or assumed. */
#pragma once

#include "sim/input/readers.h"

typedef struct YsHistory YsHistory;

/* The draft and the findings of `source` must outlive the result. */
YsHistory *ys_history_new(const YsInputFile *source);
void ys_history_free(YsHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsHistory, ys_history_free)

/* Says at what moment, in milliseconds since 1970 UTC, a submit time of 0 lies: 0 for a file of
 * absolute times. Without this the time of day is unknown. */
void ys_history_set_epoch(YsHistory *history, YsTime epoch);

/* Copies the row. Submit times count from any moment, in any order; the earliest becomes 0.
 * A row with a time or a size that is negative or beyond a column's range is skipped. */
void ys_history_add(YsHistory *history, const YsRow *row, int line);

/* What a ResourceManager's record tells besides the row. */
typedef struct {
    YsRecorded recorded;
    YsTime known_until; /* as in YsEvidence */
    int64_t mean_mb; /* of the job with its AM, which sets the number of its tasks; 0 if unknown */
} YsRecordedFacts;

/* As ys_history_add. The job's `recorded` becomes a copy of that in `facts`. */
void ys_history_add_recorded(YsHistory *history, const YsRow *row, YsRecordedFacts facts, int line);

/* Counts a row that is left out. `reason` is a literal that follows a colon: "the run time is
 * negative". */
void ys_history_skip(YsHistory *history, const char *reason, int line);

bool ys_history_has_skips(const YsHistory *history);

/* Says that the file tells something of the jobs of another, so that it need have none itself. */
void ys_history_contribute(YsHistory *history);

/* Notes, once however often it is called, what the file does not tell: "each AM is taken to be 1g".
 * `key` is the column that overrides it ("am_memory") as a literal, or NULL if there is none. */
void ys_history_assume(YsHistory *history, const char *key, const char *assumption);

/* Reports the skipped rows, and adds the history to the draft. It is an error if every row was
 * skipped, and a warning if there were none. */
bool ys_history_finish(YsHistory *history, GError **error);
