/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A history as it was recorded: a trace of what a cluster ran, with what its rows cannot say. It
 * never changes once it is finished, and is shared like the trace. */
#pragma once

#include "workloads/trace.h"

/* What is known of one row. */
typedef struct {
    YsTime submit;   /* as recorded */
    int32_t mean_mb; /* what its tasks were counted from; 0 if they were given */

    /* These tell one history from another in the digest that a sweep's lines carry. */
    uint64_t id;        /* a hash of the application's id; 0 if it has none */
    YsTime known_until; /* when the record was made; YS_NEVER if the application had ended */
} YsEvidence;

typedef struct {
    char *text;
    const char *key; /* the column that overrides it, or NULL */
} YsAssumption;

typedef struct {
    YsTrace *trace;
    YsTime date;      /* of the trace's time 0, in milliseconds since 1970; YS_NEVER if unknown */
    GArray *evidence; /* of YsEvidence, one for each row */
    GArray *assumptions; /* of YsAssumption */
    GPtrArray *recorded; /* the YsRecorded that the rows point to */
} YsRecording;

YsRecording *ys_recording_new(const char *path);

/* Both take NULL. */
YsRecording *ys_recording_ref(YsRecording *recording);
void ys_recording_unref(YsRecording *recording);

/* A copy that lasts as long as the recording. */
const YsRecorded *ys_recording_keep(YsRecording *recording, const YsRecorded *recorded);

/* Puts the rows in order, with the earliest at 0. `epoch` is the date of a recorded time of 0, or
 * YS_NEVER. */
void ys_recording_finish(YsRecording *recording, YsTime epoch);

static inline const YsEvidence *ys_recording_evidence(const YsRecording *recording, size_t row)
{
    return &g_array_index(recording->evidence, YsEvidence, row);
}

/* As many tasks as make the job hold about `mean_mb`, its AM included. `owed` carries the rounding
 * errors from job to job so that they cancel, and starts at 0. */
int32_t ys_tasks_to_hold(const YsJob *job, int32_t mean_mb, double *owed);
