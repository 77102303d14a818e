/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The inside of a YsConfig, for the rules that work from it. */
#pragma once

#include "model/config/directory.h"
#include "model/config/mapping.h"
#include "model/resource.h"

#define YS_PREEMPTION_PREFIX "yarn.resourcemanager.monitor.capacity.preemption."

typedef struct {
    const char *label; /* "" for the default partition */
    bool exists;       /* it is the default one, or some node has this label */
    bool is_shared;    /* non-exclusive: requests for the default partition may borrow its nodes */
} YsPartitionSpec;

typedef struct {
    bool is_enabled;
    bool spares_all_queues; /* the monitor runs, but capacity-scheduler.xml says that it is off */
    bool only_observes;
    bool counts_reserved_as_demand;
    bool needs_every_resource; /* a victim is taken only while all resources are still owed */
    YsTime interval;
    YsTime wait_before_kill;
    float share_per_round;
    double ignored_excess;
    double share_of_debt; /* that a leaf must yield in one round */
} YsPreemptionSpec;

struct YsConfig {
    const YsSettings *settings;
    const YsVersion *version;
    YsCluster cluster;
    GStringChunk *strings;
    GHashTable *read;
    unsigned n_refusals;
    bool has_refused_limits; /* a key on which every queue's limits rest is refused */

    /* The default one first. The last stands for every label that is named nowhere. */
    YsPartitionSpec *partitions;
    int n_partitions;
    bool has_shared_partitions;
    GHashTable *labels_by_scope;  /* a key prefix to a bool for each partition configured there */
    GHashTable *weights_by_scope; /* a key prefix to an array of its user weights' settings */

    GPtrArray *queues;             /* the declared YsQueueSpec, by index */
    YsSetting missing_declaration; /* stands in for root.queues, to be blamed, if that is unset */
    YsDirectory *directory;
    YsMappings mappings;

    YsCalculator calculator;
    YsResource max_allocation;
    YsResource queue_max_allocation; /* differs if capacity-scheduler.xml sets it too */
    bool acls_enabled;
    bool labels_enabled;
    const char *am_label; /* forced on every AM, or NULL */
    bool ams_may_borrow;
    bool uses_vectors; /* legacy-queue-mode.enabled is false */
    int32_t max_priority;
    int32_t system_max_apps;
    int32_t global_queue_max_apps; /* not positive if unset */
    bool limits_parallel_apps_of_users;
    bool looks_past_reservations;
    bool keeps_user_metrics;
    int32_t turns_per_heartbeat;
    YsTime heartbeat_interval;
    YsPreemptionSpec preemption;
};

static inline const YsQueueSpec *ys_config_queue(const YsConfig *config, guint index)
{
    return g_ptr_array_index(config->queues, index);
}

/* The index of the label's partition; NULL and "" give the default one. */
int ys_config_partition(const YsConfig *config, const char *label);

/* How many runnable applications the user may have, and the key that says so (or NULL). */
int32_t ys_config_user_max_parallel(const YsConfig *config, const char *user,
                                    const YsSetting **setting);

typedef enum {
    YS_MODE_PERCENT,
    YS_MODE_WEIGHT,
    YS_MODE_ABSOLUTE,
    YS_MODE_MIXED,
} YsCapacityMode;

/* How these siblings (YsQueueSpec) give their capacities, on the labels that `parent` has. */
YsCapacityMode ys_capacity_mode(const YsConfig *config, const YsQueueSpec *parent,
                                const GPtrArray *siblings);

/* For what is read once the configuration is built, such as a created queue. It leaves the
 * configuration as it is, so threads may share that. */
YsReader ys_config_reader(const YsConfig *config, GStringChunk *strings, YsFindings *findings);
