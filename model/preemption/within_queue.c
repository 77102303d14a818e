/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Preemption within a queue: in a leaf that is underserved, applications give tasks to those of a
 * higher priority, or of a user who is below the user limit. This is Hadoop's
 * IntraQueueCandidatesSelector. */
#include "model/preemption/preemption.h"

/* ---- Which leaves ---- */

/* Whether used / guarantee is at least minimum-threshold. */
static bool is_busy(const YsQueuePartition *leaf)
{
    float used = ys_is_nothing(leaf->used)
                     ? 0
                     : ys_divide(&leaf->queue->scheduler->calculator, ys_partition_total(leaf),
                                 leaf->used, ys_user_limit_base(leaf));
    return !(used < ys_within_spec(leaf->queue)->minimum_threshold);
}

static bool may_have_takers(const YsQueuePartition *leaf)
{
    const YsQueueSpec *spec = leaf->queue->spec;
    return spec->is_preemptable && spec->preempts_within && leaf->n_pending_requests > 0;
}

/* Whether it matters if the leaf is underserved. Even where nothing can be taken, Hadoop looks up a
 * user limit in such a leaf; and its users' limits protect them when tasks are taken for another
 * partition. */
bool ys_is_contested(const YsQueuePartition *leaf)
{
    const YsQueue *queue = leaf->queue;
    if (!ys_within_spec(queue)->is_enabled || queue->n_active + queue->n_pending < 2)
        return false;
    bool matters =
        leaf->limit_among_all_users.version != queue->usage_version || queue->has_forgotten_users;
    for (int i = 0; i < queue->scheduler->n_existing; i++)
        matters = matters || may_have_takers(&queue->partitions[queue->scheduler->existing[i]]);
    return matters && is_busy(leaf);
}

/* ---- Which containers ---- */

static bool is_above_limit(const YsQueuePartition *leaf, const YsLeafUser *user, YsResource used)
{
    return ys_compare_in_cluster(leaf->queue->scheduler, used,
                                 ys_limit_among_all_users(leaf, user)) > 0;
}

/* Where the user limit comes first, nobody is taken down to it. So somebody must be above it. */
static bool may_have_givers(const YsQueuePartition *leaf)
{
    if (ys_within_spec(leaf->queue)->puts_priority_first)
        return true;
    YS_LIST_FOREACH (YsLeafUser, user, &leaf->queue->known_users.list, known_link)
        if (is_above_limit(leaf, user, user->partitions[leaf->partition].used))
            return true;
    return false;
}

static bool is_underserved(const YsPreemption *preemption, const YsQueuePartition *qp)
{
    for (guint i = 0; i < preemption->underserved->len; i++)
        if (g_array_index(preemption->underserved, YsUnderservedLeaf, i).qp == qp)
            return true;
    return false;
}

/* Whether the user, who holds `used`, would not be above the limit without the task. Hadoop takes
 * the limit of the task's partition, even when the round is about another. */
static bool is_protected(const YsPreemption *preemption, const YsContainer *task, YsResource used)
{
    const YsApp *app = task->app;
    const YsQueuePartition *leaf = &app->leaf->partitions[task->node->partition];
    return !ys_within_spec(app->leaf)->puts_priority_first &&
           !is_above_limit(leaf, app->user, ys_minus(used, task->size)) &&
           is_underserved(preemption, leaf);
}

/* Takes tasks, never the AM, until the leaf has enough or one is protected. */
static void select_tasks(YsPreemption *preemption, YsUnderservedLeaf *leaf, const YsApp *app,
                         YsResource *used_by_user)
{
    g_autoptr(GPtrArray) tasks = ys_tasks_to_select(preemption, app);
    for (guint i = 0; i < tasks->len && !ys_is_nothing(leaf->to_obtain); i++) {
        YsContainer *task = tasks->pdata[i];
        if (is_protected(preemption, task, *used_by_user))
            return;
        if (task->node->partition == leaf->qp->partition &&
            ys_try_to_select(preemption, task, &leaf->to_obtain,
                             ys_within_spec(app->leaf)->needs_every_resource))
            *used_by_user = ys_minus(*used_by_user, task->size);
    }
}

/* Only the sum of what the victims have to yield counts, so the first may pay for all. */
static void select_in_leaf(YsPreemption *preemption, YsUnderservedLeaf *leaf)
{
    g_autoptr(GPtrArray) victims = g_steal_pointer(&leaf->victims);
    g_autoptr(GHashTable) usage = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < victims->len; i++) {
        const YsApp *app = victims->pdata[i];
        const YsResource *used = &app->user->partitions[leaf->qp->partition].used;
        if (!g_hash_table_contains(usage, app->user))
            g_hash_table_insert(usage, app->user, g_memdup2(used, sizeof *used));
        select_tasks(preemption, leaf, app, g_hash_table_lookup(usage, app->user));
    }
}

/* ---- The selector ---- */

/* Hadoop keeps the partitions in a hash table, by name, and enters the default one last. */
static uint64_t place_of_partition(const YsQueuePartition *qp)
{
    const YsScheduler *scheduler = qp->queue->scheduler;
    if (qp->partition == YS_DEFAULT_PARTITION)
        return UINT32_MAX;
    uint32_t hash = ys_java_string_hash(scheduler->config->partitions[qp->partition].label);
    return (uint64_t)ys_java_bucket(hash, ys_java_table_size(scheduler->n_existing)) << 32 |
           (uint64_t)qp->partition;
}

/* All amounts are worked out before any leaf draws on the budget. */
void ys_select_within_queues(YsPreemption *preemption)
{
    YsSorted with_victims = {0};
    for (guint i = 0; i < preemption->underserved->len; i++) {
        YsUnderservedLeaf *leaf = &g_array_index(preemption->underserved, YsUnderservedLeaf, i);
        ys_limit_among_all_users_look_up(leaf->qp);
        ys_recall_users(leaf->qp->queue, &leaf->qp->queue->pending);
        if (!may_have_takers(leaf->qp) || !may_have_givers(leaf->qp))
            continue;
        ys_find_victims(preemption, leaf);
        ys_sorted_insert(&with_victims, &(YsRank){place_of_partition(leaf->qp), i, 0}, leaf);
    }
    for (int i = 0; i < with_victims.length; i++)
        select_in_leaf(preemption, with_victims.entries[i].item);
    ys_sorted_clear(&with_victims);
}
