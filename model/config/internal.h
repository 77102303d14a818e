/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the files of this folder share. */
#pragma once

#include "model/config/config.h"

#define YS_UNSET ((YsValue){NULL, NULL})

/* One queue while it is being read. */
typedef struct {
    YsReader *reader;
    const YsConfig *config;
    YsQueueSpec *spec;
} YsSpecReading;

/* The queue's key NAME: at its own path, or in a template. */
YsValue ys_spec_value(YsReader *reader, const YsQueueSpec *spec, const char *name);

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

/* The index of the resource that a value names, or -1 if the cluster has none of that name. */
int ys_resource_named(const YsConfig *config, const char *name);
void ys_warn_of_undeclared(YsReader *reader, const YsSetting *setting, const char *name);

YsResource ys_default_max_allocation(void);

/* "8192 MB and 4 vcores", or "8192 MB, 4 vcores and 2 yarn.io/gpu". The caller frees it. */
char *ys_list_amounts(const YsConfig *config, YsResource amounts);

/* --- The stages of reading, in their order --- */

void ys_read_cluster_keys(YsReader *reader, YsConfig *config);
void ys_read_resource_keys(YsReader *reader, YsConfig *config);
void ys_read_preemption_keys(YsReader *reader, YsPreemptionSpec *spec);

/* A queue that `parent` declares (NULL: root), without its children. */
YsQueueSpec *ys_spec_read_declared(YsReader *reader, const YsConfig *config,
                                   const YsQueueSpec *parent, const char *name,
                                   const YsSetting *declaration);
void ys_read_queue_keys(const YsSpecReading *reading);
void ys_read_capacities(const YsSpecReading *reading);
void ys_check_children(YsReader *reader, const YsConfig *config, YsQueueSpec *parent);
void ys_check_templates(YsReader *reader, const YsConfig *config, const YsQueueSpec *parent);
YsMappings ys_mappings_read(YsReader *reader, const YsDirectory *directory);
void ys_warn_about_unmodelled(YsReader *reader, const YsConfig *config);

/* --- Values with a syntax of their own --- */

/* From "USER,USER GROUP,GROUP". */
YsAcl ys_acl_parse(const char *text, const YsSetting *setting);
void ys_acl_clear(YsAcl *acl);

/* From "[user=ann max_priority=5 default_priority=1] [...]". NULL if there are no entries. */
GArray *ys_priority_grants_read(YsReader *reader, YsValue value, int32_t cluster_most);

/* Which key a capacity is the value of. Hadoop reads each in its own way. */
typedef struct {
    bool is_maximum;
    bool is_labelled;
    bool is_root;
} YsCapacityPlace;

YsCapacityValue ys_capacity_value_read(const YsSpecReading *reading, YsValue value,
                                       YsCapacityPlace place);

/* Gives every resource the same entry, as a plain 30 or 3w does. */
void ys_capacity_fill_vector(YsCapacityValue *capacity, YsUnit unit, double value);
