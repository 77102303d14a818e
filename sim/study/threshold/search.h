/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of a search for thresholds. It tries values of one key (points), first coarsely and
 * then near each crossing. Each trial serves every condition, and every point uses the same seeds.
 */
#pragma once

#include "sim/study/axis.h"
#include "sim/study/threshold/threshold.h"

typedef struct {
    const YsScenario *base;
    const YsAxis *axis;
    const GPtrArray *conditions; /* of resolved YsCondition */
    YsTrialCount *trials;
    unsigned replications; /* of a complete point that has randomness */
    GPtrArray *points;     /* of YsPoint, by rising `at`; it belongs to the YsThresholds */
} YsSearch;

static inline int ys_search_length(const YsSearch *search)
{
    return (int)search->points->len;
}

static inline YsPoint *ys_search_point(const YsSearch *search, int index)
{
    return search->points->pdata[index];
}

/* Adds a point with the first few replications, unless there is one at this value. A refusal is
 * no failure. */
bool ys_search_try(YsSearch *search, double at, GError **error);

/* Runs more of an incomplete point's replications: until it has this many, or all. */
bool ys_search_extend(YsSearch *search, YsPoint *point, unsigned replications, GError **error);

/* The point that is nearest to the key's present value and not refused, or NULL. */
const YsPoint *ys_search_home(const YsSearch *search);

/* One condition along a search. */
typedef struct {
    YsSearch *search;
    guint condition;
} YsTrack;

/* The indices of two usable points. They hold until the next point is added. */
typedef struct {
    int failing;
    int holding;
} YsBracket;

static inline YsPoint *ys_track_point(YsTrack track, int index)
{
    return ys_search_point(track.search, index);
}

static inline const YsConditionEstimate *ys_track_estimate(YsTrack track, int index)
{
    return &g_array_index(ys_search_point(track.search, index)->estimates, YsConditionEstimate,
                          track.condition);
}

/* The next point after `index`, going by `step` (1 or -1), that is neither refused nor has an
 * undefined metric; -1 if there is none. */
int ys_track_next(YsTrack track, int index, int step);

/* Whether the condition holds at a point, by its estimate. */
bool ys_track_holds(YsTrack track, int index);

/* The `nth` change, from 0 and from below, between points whose intervals leave no doubt. */
bool ys_track_clear_change(YsTrack track, int nth, YsBracket *bracket);

/* The neighbours between which the estimate crosses: within the first clear change if there is
 * one, so that noise elsewhere is passed over. */
bool ys_track_crossing(YsTrack track, YsBracket *bracket);

/* Moves `bracket` from the estimate's crossing to the nearest of a confidence bound. If that bound
 * never crosses, it returns false with both indices at the last usable point. */
bool ys_track_bound_crossing(YsTrack track, YsJudgedBy by, YsBracket *bracket);

/* Covers the axis's range. Without one, it goes outwards from the present value until every
 * condition has changed or there is no sense in going on. */
bool ys_scan(YsSearch *search, GError **error);

/* Afterwards, for each condition, the brackets of the estimate and of both bounds are narrow and
 * have all their replications. */
bool ys_refine(YsSearch *search, GError **error);

/* Fills in all of `threshold` but its condition. `findings` (may be NULL) gets those of the point
 * on which the answer rests. */
void ys_answer(YsTrack track, YsThreshold *threshold, YsFindings *findings);

/* Asks whether the runs were long enough, just on the good side of the leading threshold. If they
 * were not, the threshold's note says so, and `longer` gets a length worth trying, if any. */
bool ys_check_length(const YsSearch *search, YsThresholds *all, YsTime *longer, GError **error);

/* Fills in `overview`. */
bool ys_make_overview(const YsSearch *search, YsThresholds *all, GError **error);
