/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "base/types.h"

#define YS_PREEMPTION_PREFIX "yarn.resourcemanager.monitor.capacity.preemption."
#define YS_WITHIN_QUEUE_PREFIX YS_PREEMPTION_PREFIX "intra-queue-preemption."

/* The keys under intra-queue-preemption. */
typedef struct {
    bool is_enabled;
    bool puts_priority_first;  /* preemption-order-policy; else the user limit comes first */
    bool needs_every_resource; /* conservative-drf */
    float minimum_threshold;   /* a leaf that uses less of its guarantee is left alone */
    float max_allowable_limit; /* the most of its guarantee that a leaf yields in one round */
} YsWithinQueueSpec;

/* The keys of ProportionalCapacityPreemptionPolicy. */
typedef struct {
    bool is_enabled;
    bool spares_all_queues; /* the monitor runs, but capacity-scheduler.xml says that it is off */
    bool only_observes;
    bool counts_reserved_as_demand; /* additional_res_balance_based_on_reserved_containers */
    bool needs_every_resource; /* conservative-drf: stop once one resource has been paid back */
    YsTime interval;
    YsTime wait_before_kill;
    float total_per_round; /* total_preemption_per_round: the most of the cluster that one takes */
    double ignored_excess; /* max_ignored_over_capacity, as a part of the guarantee */
    double natural_termination_factor; /* what a leaf yields of its excess */
    YsWithinQueueSpec within;
} YsPreemptionSpec;
