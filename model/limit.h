/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Everything that can reject an application or make it wait. */
#pragma once

#include "base/types.h"

typedef enum {
    YS_LIMIT_NONE,

    /* Rejections, in the order of Hadoop's checks. */
    YS_LIMIT_PLACEMENT,
    YS_LIMIT_LIFETIME,
    YS_LIMIT_LABELS_DISABLED,
    YS_LIMIT_CONTAINER_SIZE,
    YS_LIMIT_LABEL_ACCESS,
    YS_LIMIT_UNKNOWN_LABEL,
    YS_LIMIT_PRIORITY_ACL,
    YS_LIMIT_ACL,
    YS_LIMIT_SYSTEM_MAX_APPS,
    YS_LIMIT_AUTO_CREATE,
    YS_LIMIT_UNKNOWN_QUEUE,
    YS_LIMIT_AMBIGUOUS_QUEUE,
    YS_LIMIT_PARENT_QUEUE,
    YS_LIMIT_UNMAPPED_QUEUE,
    YS_LIMIT_STOPPED,
    YS_LIMIT_QUEUE_MAX_APPS,
    YS_LIMIT_USER_MAX_APPS,
    YS_LIMIT_OTHER,

    /* Holds, in the order in which an accepted application meets them. */
    YS_LIMIT_MAX_PARALLEL_APPS,
    YS_LIMIT_QUEUE_AM,
    YS_LIMIT_USER_AM,
    YS_LIMIT_USER,
    YS_LIMIT_QUEUE_MAX_CAPACITY,
    YS_LIMIT_CLUSTER_FULL,
    YS_LIMIT_NO_NODES,
    YS_LIMIT_ASSIGNMENTS, /* nothing but how many containers one heartbeat may assign */

    YS_N_LIMITS
} YsLimit;

#define YS_FIRST_HOLD YS_LIMIT_MAX_PARALLEL_APPS
#define YS_N_HOLDS (YS_N_LIMITS - YS_FIRST_HOLD)

/* The numbers behind a verdict. A limit fills the counts or the resources, and leaves the rest 0.
 */
typedef struct {
    int64_t count; /* applications (or queues) there already; a priority asked for */
    int64_t most;  /* how many are allowed */
    YsResource used;
    YsResource wanted; /* on top of `used` */
    YsResource allowed;
} YsAmounts;

/* The name in results, such as "queue-am-limit"; "" for YS_LIMIT_NONE. */
const char *ys_limit_name(YsLimit limit);

/* False for rejections that would happen on an idle cluster too: ACLs, labels, sizes, names. */
bool ys_limit_depends_on_load(YsLimit limit);
