/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the parts of a round of preemption share; for this folder alone. */
#pragma once

#include "model/shortcuts/shortcuts.h"

/* What one queue holds and wants on one partition, as a round sees it: Hadoop's
 * TempQueuePerPartition. */
typedef struct {
    const YsQueuePartition *qp;
    YsResource guarantee;
    YsResource most;
    YsResource demand;      /* that its users' limits would let through */
    YsResource net_demand;  /* the same, less what is reserved for it already */
    YsResource preemptable; /* of its usage above the guarantee, what may be taken back */
    YsResource untouchable; /* and what may not */
    bool may_yield;         /* it is, or has below it, a leaf that may have to yield */
    YsResource ideal;       /* what it would hold if all were served by their guarantees */
    YsResource excess;      /* what it holds beyond that, scaled down to the round's budget */
} YsQueueSnapshot;

struct YsPreemption {
    YsScheduler *scheduler;
    GHashTable *marks; /* the containers that were selected before; see preemption.c */

    guint n_queues;             /* that the next three were made for */
    YsSorted leaves;            /* in the order in which they draw on a round's budget */
    YsQueueSnapshot *snapshots; /* by queue, of one partition at a time */
    YsResource *to_preempt;     /* by queue, then partition; all nothing between rounds */

    /* The round */
    YsResource budget;   /* what may still be taken */
    GPtrArray *selected; /* of YsContainer */
    GPtrArray *dropped;  /* reservations, which go at once */
};

/* ideal.c */
bool ys_may_have_to_yield(const YsQueuePartition *leaf);
void ys_compute_ideal(YsQueueSnapshot *snapshots, YsQueuePartition *root, YsResource budget);

/* The selectors. Each adds to the round's containers, and takes from its budget. */
void ys_select_between_queues(YsPreemption *preemption);
