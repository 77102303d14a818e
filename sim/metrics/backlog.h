/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The backlog: the applications that a limit holds. It is looked at a fixed number of times in the
 * measured period, to tell whether the cluster falls behind. docs/metrics.md has the definition. */
#pragma once

#include "sim/metrics/record.h"

typedef struct {
    YsTime start;
    YsTime end;
} YsPeriod;

enum {
    YS_BACKLOG_STEPS = 64,
    /* Submissions that are over in a tenth of the time that they run for are one burst, which
     * says nothing about a load that goes on. */
    YS_BURST_RATIO = 10,
};

/* What an application adds to those that the cluster has not coped with when the period ends. */
typedef enum {
    YS_LEFT_NOTHING,
    YS_LEFT_HELD,
    YS_LEFT_SHED,
    YS_N_LEFT
} YsLeft;

/* Sample 0 is taken as the period starts, and sample YS_BACKLOG_STEPS as it ends. Each entry counts
 * what happened since the sample before; the spare one at the end takes all that comes later. A
 * zeroed backlog is empty. */
typedef struct {
    struct {
        int32_t change;   /* in the number held */
        int32_t served;   /* those whose hold ended, or that came and were never held */
        int32_t shed;     /* rejected for lack of room, or given up while held */
        int32_t given_up; /* the latter alone */
    } samples[YS_BACKLOG_STEPS + 2];
    int64_t left[YS_N_LEFT];
} YsBacklog;

YsLeft ys_backlog_add(YsBacklog *backlog, const YsRecord *record, YsPeriod period);
void ys_backlog_merge(YsBacklog *backlog, const YsBacklog *more);

/* In applications, over the period. None is negative, and all are 0 if nothing was held. */
typedef struct {
    double rise;      /* by which the backlog grows */
    double shed;      /* by which it would grow besides, if none were rejected or given up */
    double undecided; /* the rest of a backlog that stands at the end */
} YsBacklogTrend;

YsBacklogTrend ys_backlog_trend(const YsBacklog *backlog);
