/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The raw sums of a set of applications, from which every metric is computed. */
#pragma once

#include "sim/metrics/backlog.h"
#include "sim/metrics/blame.h"
#include "sim/metrics/histogram.h"
#include "sim/metrics/tally.h"

typedef enum {
    YS_COUNT_SUBMITTED,
    YS_COUNT_ACCEPTED,
    YS_COUNT_REJECTED,
    YS_COUNT_STARTED,
    YS_COUNT_NEVER_STARTED,
    YS_COUNT_FINISHED,
    YS_COUNT_FAILED,
    YS_COUNT_ABANDONED,
    YS_COUNT_EXPIRED,
    YS_COUNT_STUCK,
    YS_COUNT_GAVE_UP,
    YS_COUNT_PREEMPTED, /* containers */
    YS_COUNT_LOST_WORK, /* container-seconds */
    YS_N_COUNTS
} YsCount;

typedef enum {
    YS_SPAN_WAIT,
    YS_SPAN_TASK_WAIT,
    YS_SPAN_TURNAROUND,
    YS_N_SPANS
} YsSpan;

typedef struct {
    YsHistogram complete;
    YsHistogram cut_short; /* what was waited for never came */
} YsSpans;

/* Zeroed counts are empty. */
typedef struct {
    int64_t of[YS_N_COUNTS];
    YsTime first_submit; /* 0 without submissions, like `last_submit` */
    YsTime last_submit;
    YsBacklogTrend backlog; /* only the total has `undecided` */
    YsSpans spans[YS_N_SPANS];
    YsBlames blames;
    YsArea used;
    YsArea offered;
} YsCounts;

void ys_area_add(YsArea *area, YsArea more);

/* Widens the time of the submissions to take in more of them, before these are counted. */
static inline void ys_counts_cover(YsCounts *counts, YsTime first, YsTime last)
{
    bool is_empty = counts->of[YS_COUNT_SUBMITTED] == 0;
    counts->first_submit = is_empty ? first : MIN(counts->first_submit, first);
    counts->last_submit = MAX(counts->last_submit, last);
}

void ys_counts_clear(YsCounts *counts);
void ys_counts_merge(YsCounts *counts, const YsCounts *more);

/* A view that leaves out the submissions which an idle cluster would reject too. It borrows from
 * `counts`, whose blames it still lists in full, and must not be cleared. */
YsCounts ys_counts_without_fixed_rejections(const YsCounts *counts);
