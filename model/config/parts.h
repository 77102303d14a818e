/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps of reading a configuration; for this folder only. */
#pragma once

#include "model/config/cluster_spec.h"

/* One queue while it is being read. */
typedef struct {
    YsReader *reader;
    const YsConfig *config;
    YsQueueSpec *spec;
} YsSpecReading;

static inline YsValue ys_own(const YsSpecReading *reading, const char *name)
{
    return ys_spec_value(reading->reader, reading->spec, name);
}

/* The scheduler-wide default for a queue's key, where the queue can see it. */
YsValue ys_scheduler_wide(const YsSpecReading *reading, const char *name);

/* What to blame when the value at fault may be an inherited or a missing one. */
static inline const YsSetting *ys_blame(const YsQueueSpec *spec, const YsSetting *setting)
{
    return setting ? setting : spec->declaration;
}

void ys_read_labels(const YsSpecReading *reading);
void ys_read_terms(const YsSpecReading *reading);
void ys_read_max_allocation(const YsSpecReading *reading);
void ys_read_user_weights(const YsSpecReading *reading);
void ys_read_leaf_keys(const YsSpecReading *reading);
void ys_read_preemptable(const YsSpecReading *reading);

void ys_read_partitions(YsReader *reader, YsConfig *config);
void ys_read_cluster_keys(YsReader *reader, YsConfig *config);
void ys_read_preemption_keys(YsReader *reader, YsPreemptionSpec *spec);
void ys_check_children(YsReader *reader, const YsConfig *config, YsQueueSpec *parent);
void ys_warn_about_unmodelled(YsReader *reader, const YsConfig *config);

/* The cluster's maximum allocation, as the queues (which see both files) or the site has it. */
YsResource ys_read_cluster_max_allocation(YsReader *reader, bool from_site);
