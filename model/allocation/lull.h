/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lulls spare a walk the queues where nothing can happen; they change no answer.
 *
 * When all of a leaf's applications pass, the leaf notes on what terms they would pass again. Until
 * it changes, a walk that meets those terms only leaves its limit there. A parent whose children
 * are all in a lull has one too: a walk leaves what the parent had to spare, and each child takes
 * its limit from that when it needs it. In overload, most queues are in a lull. */
#pragma once

#include "model/allocation/seen_limit.h"
#include "model/allocation/walk.h"

/* Makes it one with no terms, to be narrowed. */
static inline void ys_lull_reset(YsLull *lull, bool holds)
{
    const int64_t far = INT64_MAX / 2;
    lull->holds = holds;
    lull->has_terms = false;
    lull->through = INT64_MAX;
    lull->least_size = (YsResource){.memory = far, .vcores = far};
    lull->headroom = (YsResource){.memory = -far, .vcores = -far};
}

static inline void ys_lull_narrow(YsLull *lull, const YsLull *terms)
{
    lull->holds &= terms->holds;
    lull->has_terms |= terms->has_terms;
    lull->through = MIN(lull->through, terms->through);
    lull->least_size = ys_each_least(lull->least_size, terms->least_size);
    lull->headroom = ys_each_most(lull->headroom, terms->headroom);
}

bool ys_lull_terms_are_met(YsWalk *walk, const YsLull *lull, YsResource headroom);

/* Does all that a visit would, and returns true, if the leaf's lull holds for this walk. */
static inline bool ys_lull_passes_leaf(YsWalk *walk, YsShare *leaf, YsResource limit)
{
    if (!leaf->lull.holds || ys_compare_in_cluster(walk->scheduler, leaf->used, limit) >= 0 ||
        (leaf->lull.has_terms &&
         !ys_lull_terms_are_met(walk, &leaf->lull,
                                ys_minus(ys_walk_ceiling(walk, leaf, limit), leaf->used))))
        return false;
    ys_seen_limit_leave(walk->scheduler, walk->notes, leaf, limit);
    return true;
}

/* The same for the children of a parent that has `spare` for them. */
static inline bool ys_lull_passes_children(YsWalk *walk, YsShare *parent, YsResource spare)
{
    /* Whatever a child's usage, rounding leaves it this much above it. */
    const YsCalculator *calculator = &walk->scheduler->calculator;
    YsResource surely = ys_minus(spare, calculator->step);
    if (!parent->lull.holds || !ys_fits(calculator, YS_NOTHING, surely) ||
        (parent->lull.has_terms && !ys_lull_terms_are_met(walk, &parent->lull, surely)))
        return false;
    ys_seen_limit_leave(walk->scheduler, walk->notes, parent, spare);
    return true;
}

/* For a parent whose children have all just passed. */
void ys_lull_begin_in_parent(YsShare *parent);

/* To be called before the leaf's usage changes. */
static inline void ys_lull_end(YsShare *leaf)
{
    if (leaf->lull.holds)
        ys_seen_limit_take_from_parent(leaf);
    leaf->lull.holds = leaf->parent->lull.holds = false;
}
