/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the configuration says about one queue, with everything that it inherits filled in. */
#pragma once

#include "model/config/acl.h"
#include "model/config/capacity_value.h"
#include "model/config/config.h"

enum {
    YS_DEFAULT_PARTITION = 0
};

typedef enum {
    YS_QUEUE_LEAF,
    YS_QUEUE_PARENT,
    YS_QUEUE_MANAGED_PARENT, /* auto-create-child-queue */
    YS_QUEUE_MANAGED_LEAF,
    YS_QUEUE_PLAN, /* reservable: a parent with one built-in leaf */
    YS_QUEUE_PLAN_LEAF,
} YsQueueKind;

typedef enum {
    YS_ORDER_FIFO,
    YS_ORDER_FAIR,
    YS_ORDER_FAIR_BY_SIZE,
    YS_ORDER_UTILISATION, /* this and the next order a parent's children */
    YS_ORDER_PRIORITY_UTILISATION,
} YsOrder;

/* A queue's terms on one partition. */
typedef struct {
    bool is_accessible;
    bool is_configured; /* else the rest is zero, and there is no weight */
    YsCapacityValue capacity;
    YsCapacityValue maximum;
    float am_percent;
    const YsSetting *am_percent_setting;
} YsTerms;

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
    bool is_flexible;              /* made on demand by auto-queue-creation-v2 */
    const YsSetting *declaration;  /* the `queues` key that names it or its declared ancestor */
    GPtrArray *scopes;             /* the prefixes of its keys, strongest first */
    const char *scope_to_edit;     /* where an operator would put a key for it */
    YsTerms *terms;                /* by partition */
    bool is_absolute;              /* its capacities are amounts, not fractions */
    char **labels;                 /* accessible; just "*" for all */
    const char *default_label;     /* or NULL */
    const YsQueueSpec *stopped_by; /* itself or an ancestor; NULL if it runs */
    YsAcl submit_acl;
    YsAcl administer_acl;
    YsResource max_allocation;
    YsOrder order;
    int32_t priority;
    int32_t max_parallel_apps;
    const YsSetting *max_parallel_setting;
    int64_t max_lifetime; /* seconds; not positive for none */
    int64_t default_lifetime;
    bool has_default_lifetime;
    bool is_preemptable;
    bool is_refused;          /* Hadoop would refuse one of its own keys */
    bool has_refused_split;   /* or the capacities of its children */
    GHashTable *user_weights; /* name to YsUserWeight; NULL if there are none */

    /* Leaves */
    int32_t max_apps; /* negative if unset */
    float user_limit_percent;
    float user_limit_factor;
    int32_t default_priority;
    GArray *priority_grants;

    /* Parents */
    bool allows_zero_sum;
    bool creates_flexibly;
    bool fails_beyond_capacity;
    int32_t max_children;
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

/* A queue that `parent` declares (NULL: root), without its children. */
YsQueueSpec *ys_spec_read_declared(YsReader *reader, const YsConfig *config,
                                   const YsQueueSpec *parent, const char *name,
                                   const YsSetting *declaration);

/* A queue that `parent` makes for itself: from its templates, or the leaf of a reservable queue. */
YsQueueSpec *ys_spec_read_created(YsReader *reader, const YsConfig *config,
                                  const YsQueueSpec *parent, const char *name, bool is_leaf);

void ys_spec_free(YsQueueSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsQueueSpec, ys_spec_free)

/* The queue's own key NAME, or that of its template. */
YsValue ys_spec_value(YsReader *reader, const YsQueueSpec *spec, const char *name);

/* The full key by which the queue has NAME, or would be given it. The caller frees it. */
char *ys_spec_key(const YsSettings *settings, const YsQueueSpec *spec, const char *name);

/* NAME as it is spelt for a label ("" for none). The caller frees it. */
char *ys_labelled_name(const char *label, const char *name);

bool ys_spec_can_access(const YsQueueSpec *spec, const char *label);
