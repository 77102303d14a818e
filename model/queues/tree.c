/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The tree of queues, and the update that runs down it when the nodes or the queues have changed:
 * Hadoop's updateClusterResource(). */
#include "model/shortcuts/shortcuts.h"

/* The fractions that the configuration gives. Weights and amounts follow in the update. */
static void take_configured_fractions(YsQueuePartition *qp)
{
    const YsQueuePartitionSpec *configured = ys_spec_on_partition(qp);
    const YsQueuePartition *parent = qp->parent;
    qp->is_leaf = ys_spec_is_leaf(qp->queue->spec);
    qp->is_accessible = configured->is_accessible;
    qp->has_fractions = configured->is_configured ||
                        (qp->queue->spec->is_flexible && parent && parent->has_fractions);
    qp->fraction = configured->capacity.fraction;
    qp->max_fraction = configured->maximum.fraction;
    qp->absolute = MAX(qp->fraction, 0) * (parent ? parent->absolute : 1);
    qp->absolute_max = MAX(qp->max_fraction, 0) * (parent ? parent->absolute_max : 1);
}

/* Gives the spec, whose index must be the next, its place in the tree. Until a leaf is given a
 * limit, it takes the whole cluster for that. */
YsQueue *ys_queue_new(YsScheduler *scheduler, const YsQueueSpec *spec)
{
    YsQueue *queue = g_new0(YsQueue, 1);
    queue->scheduler = scheduler;
    queue->spec = spec;
    queue->children = g_ptr_array_new();
    queue->usage_version = 1;
    queue->last_limit = scheduler->total;
    if (spec->parent) {
        queue->parent = ys_queue_of(scheduler, spec->parent);
        queue->position = (int)queue->parent->children->len;
        g_ptr_array_add(queue->parent->children, queue);
    }
    queue->partitions = g_new0(YsQueuePartition, scheduler->config->n_partitions);
    for (int i = 0; i < scheduler->config->n_partitions; i++) {
        YsQueuePartition *qp = &queue->partitions[i];
        qp->queue = queue;
        qp->parent = queue->parent ? &queue->parent->partitions[i] : NULL;
        qp->partition = i;
        take_configured_fractions(qp);
    }
    g_ptr_array_add(scheduler->queues, queue);
    YS_ANNOUNCE(scheduler, YS_QUEUES_CHANGED, .queue = queue);
    return queue;
}

void ys_queue_free(void *data)
{
    YsQueue *queue = data;
    ys_sorted_clear(&queue->sorted);
    g_clear_pointer(&queue->users, g_hash_table_unref);
    g_ptr_array_unref(queue->children);
    ys_free_verdicts(queue->verdicts);
    g_free(queue->partitions);
    g_free(queue);
}

/* To be called when the capacities of the parent's children have changed. */
void ys_follow_capacities(YsQueue *parent)
{
    ys_queue_order_update(parent);
    YS_ANNOUNCE(parent->scheduler, YS_CAPACITIES_CHANGED, .queue = parent);
}

static bool has_active_app_of_known_user(const YsQueue *leaf)
{
    YS_LIST_FOREACH (YsApp, app, &leaf->active, state_link)
        if (app->user->is_known)
            return true;
    return false;
}

/* Last, Hadoop sets each active application's headroom, for which it looks up the user limit. */
static void update_leaf(YsQueue *leaf, YsResource limit)
{
    ys_app_limits_update(leaf);
    ys_reset_last_limit(leaf, limit);
    ys_sum_used_ratios(leaf);
    ys_activate_applications(leaf);
    leaf->usage_version++;
    if (has_active_app_of_known_user(leaf))
        ys_user_limit_look_up(&leaf->partitions[YS_DEFAULT_PARTITION], YS_RESPECT_EXCLUSIVITY);
}

/* Limits go down as in a walk of the default partition. */
static void update_parent(YsQueue *parent, YsResource limit)
{
    const YsScheduler *scheduler = parent->scheduler;
    ys_capacity_split(parent);
    ys_follow_capacities(parent);
    YsResource spare = ys_spare_of(scheduler, &parent->partitions[YS_DEFAULT_PARTITION], limit);
    for (guint i = 0; i < parent->children->len; i++) {
        YsQueue *child = ys_queue_child(parent, i);
        YsResource child_limit =
            ys_child_limit(scheduler, &child->partitions[YS_DEFAULT_PARTITION], spare);
        (ys_spec_is_leaf(child->spec) ? update_leaf : update_parent)(child, child_limit);
    }
}

/* Works out the capacities and limits below `parent` afresh, and activates what now fits. */
void ys_update_cluster_resource(YsQueue *parent)
{
    if (!parent->parent)
        ys_capacity_fill_root(parent);
    update_parent(parent, parent->scheduler->total);
}
