/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the configuration says about one queue, with everything that it inherits filled in.
 * It comes with config.h. */
#pragma once

#include "model/config/reader.h"

/* --- Access control lists --- */

typedef struct {
    char **listed; /* in the file's order, up to a NULL; may be NULL itself */
    char **sorted; /* the same strings */
    size_t count;
} YsAclNames;

/* Hadoop's AccessControlList. All zeroes admits nobody. */
typedef struct {
    bool admits_all;
    YsAclNames users;
    YsAclNames groups;
    const YsSetting *setting; /* NULL for a default */
} YsAcl;

bool ys_acl_admits(const YsAcl *acl, const YsUser *user);

/* One entry of `acl_application_max_priority`: who may ask for priorities up to `most`. */
typedef struct {
    YsAcl acl;
    int32_t most;
    int32_t default_priority;
    bool has_default;
} YsPriorityGrant;

/* --- Capacities --- */

#define YS_NO_WEIGHT (-1.0F)

/* In the order in which a parent serves them. */
typedef enum {
    YS_UNIT_AMOUNT,
    YS_UNIT_PERCENT,
    YS_UNIT_WEIGHT,
    YS_N_UNITS
} YsUnit;

typedef struct {
    YsUnit unit;
    double value;
} YsVectorEntry;

/* A `capacity` or a `maximum-capacity`: 30, 3w, [memory=4Gi,vcores=2] or [memory=30%,vcores=2w].
 * Hadoop has a parser for each of these forms and runs all of them on the same text, so several of
 * the fields can be set at once. The mode of the siblings decides which one counts. */
typedef struct {
    float fraction;      /* of the parent */
    float weight;        /* or YS_NO_WEIGHT */
    bool looks_absolute; /* it is in brackets, even if it names no memory */
    YsResource amount;   /* nothing if the text gives no memory */
    bool has_vector;
    YsVectorEntry vector[YS_N_RESOURCES]; /* what counts without legacy-queue-mode */
    bool is_refused;
    const YsSetting *setting;
} YsCapacityValue;

enum {
    YS_DEFAULT_PARTITION = 0
};

/* What the configuration says about one queue on one partition. */
typedef struct {
    bool is_accessible;
    bool is_configured; /* it has a key for this label; else the rest is zero, and it has no weight
                         */
    YsCapacityValue capacity;
    YsCapacityValue maximum;
    float am_percent;
    const YsSetting *am_percent_setting;
} YsQueuePartitionSpec;

/* --- Queues --- */

/* The keys of the two ways to create queues on demand start with these. */
#define YS_MANAGED "auto-create-child-queue"
#define YS_FLEXIBLE "auto-queue-creation-v2"

typedef enum {
    YS_QUEUE_LEAF,
    YS_QUEUE_PARENT,
    YS_QUEUE_MANAGED_PARENT, /* ManagedParentQueue, made by auto-create-child-queue.enabled */
    YS_QUEUE_MANAGED_LEAF,   /* AutoCreatedLeafQueue, which such a parent creates */
    YS_QUEUE_PLAN,           /* PlanQueue, made by `reservable`: a parent with one built-in leaf */
    YS_QUEUE_PLAN_LEAF,      /* that leaf, NAME-default */
} YsQueueKind;

typedef enum {
    YS_ORDER_FIFO,
    YS_ORDER_FAIR,
    YS_ORDER_FAIR_BY_SIZE,
    YS_ORDER_UTILISATION, /* this and the next order a parent's children */
    YS_ORDER_PRIORITY_UTILISATION,
} YsOrder;

typedef struct {
    float weight;
    const YsSetting *setting;
} YsUserWeight;

typedef struct YsQueueSpec YsQueueSpec;
struct YsQueueSpec {
    int index; /* parents come before their children; created queues after all declared ones */
    int depth; /* of root: 0 */
    const char *path;
    const char *name;
    const YsQueueSpec *parent;
    GPtrArray *children; /* the declared ones */
    YsQueueKind kind;
    bool is_flexible;             /* made on demand by auto-queue-creation-v2 */
    const YsSetting *declaration; /* the `queues` key that names it or its declared ancestor */
    GPtrArray *scopes;            /* the prefixes of its keys, strongest first */
    const char *scope_to_edit;    /* where an operator would put a key for it */
    YsQueuePartitionSpec *partition_specs; /* by partition */
    bool is_absolute;                      /* its capacities are amounts, not fractions */
    char **labels;                         /* accessible; just "*" for all */
    const char *default_label;             /* or NULL */
    const YsQueueSpec *stopped_by;         /* itself or an ancestor; NULL if it runs */
    YsAcl submit_acl;
    YsAcl administer_acl;
    YsResource max_allocation;
    bool has_named_max_allocation; /* it has the key maximum-allocation itself */
    YsOrder order;
    int32_t priority;
    int32_t max_parallel_apps;
    const YsSetting *max_parallel_setting;
    int64_t max_lifetime; /* seconds; not positive for none */
    int64_t default_lifetime;
    bool has_default_lifetime;
    bool is_preemptable;
    bool preempts_within;     /* among its own applications, provided that it is preemptable */
    bool is_refused;          /* Hadoop would refuse one of its own keys */
    bool has_refused_split;   /* or the capacities of its children */
    GHashTable *user_weights; /* name to YsUserWeight; NULL if there are none */

    /* Leaves */
    int32_t max_apps; /* negative if unset */
    float user_limit_percent;
    float user_limit_factor;
    int32_t default_priority;
    GArray
        *priority_grants; /* of YsPriorityGrant, highest first; NULL lets anyone use any priority */

    /* Parents */
    bool allows_zero_sum;
    bool creates_flexibly;      /* auto-queue-creation-v2.enabled */
    bool fails_beyond_capacity; /* fail-on-exceeding-parent-capacity */
    int32_t max_children;       /* max-queues */
    int32_t max_creation_depth;
};

static inline bool ys_spec_is_leaf(const YsQueueSpec *spec)
{
    return spec->kind == YS_QUEUE_LEAF || spec->kind == YS_QUEUE_MANAGED_LEAF ||
           spec->kind == YS_QUEUE_PLAN_LEAF;
}

static inline bool ys_spec_is_created(const YsQueueSpec *spec)
{
    return spec->is_flexible || spec->kind == YS_QUEUE_MANAGED_LEAF;
}

static inline bool ys_spec_creates_queues(const YsQueueSpec *spec)
{
    return spec->kind == YS_QUEUE_MANAGED_PARENT || spec->creates_flexibly;
}

static inline const YsQueueSpec *ys_spec_child(const YsQueueSpec *spec, guint index)
{
    return g_ptr_array_index(spec->children, index);
}

void ys_spec_free(YsQueueSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsQueueSpec, ys_spec_free)

/* The full key by which the queue has NAME, or would be given it. The caller frees it. */
char *ys_spec_key(const YsSettings *settings, const YsQueueSpec *spec, const char *name);

/* NAME as it is spelt for a label ("" for none). The caller frees it. */
char *ys_labelled_name(const char *label, const char *name);

bool ys_spec_can_access(const YsQueueSpec *spec, const char *label);
