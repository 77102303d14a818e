/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each application waits on, and for how long. Nothing here affects scheduling.
 *
 * What holds a non-runnable or a pending application is known. An active one that lacks a container
 * is watched instead: once every node has had a heartbeat without serving it, the limit in its way
 * is looked for, and the wait up to its next container is put down to that limit. If there is none,
 * it is only waiting its turn, and is looked at again.
 *
 * Every large request waits its turn for a while, since a heartbeat assigns only so many
 * containers. That counts as a limit once the application has lacked containers for LONG_TURN
 * intervals. */
#include "model/config/resources.h"
#include "model/shortcuts/shortcuts.h"

enum {
    LONG_TURN = 10
};

/* ---- Which limit keeps a request from its next container ---- */

static YsVerdict verdict_on(const YsQueuePartition *leaf, YsLimit limit, YsAmounts amounts)
{
    return (YsVerdict){
        .limit = limit,
        .leaf = leaf->queue->spec,
        .partition = leaf->partition,
        .place = YS_KEY_OF_NODES,
        .key = "count",
        .amounts = amounts,
    };
}

static const char *key_of_size(const YsConfig *config, YsResource wanted, YsResource of_node)
{
    return ys_resource_name(config, ys_first_above(wanted, of_node));
}

/* The key that keeps away the first group of a partition that has no nodes now. */
static const char *key_of_absence(const YsScheduler *scheduler, int partition)
{
    const YsConfig *config = scheduler->config;
    const YsNodeGroup *group = ys_first_group_of(config, config->partitions[partition].label);
    if (!group || group->count == 0)
        return "count";
    if (!ys_may_register(&scheduler->calculator, group->size))
        return key_of_size(config, scheduler->calculator.minimum_allocation, group->size);
    if (group->joins_later && group->join >= scheduler->now)
        return "join";
    return group->leave <= scheduler->now ? "leave" : "count";
}

/* The partition has no node, or none that is large enough. */
YsVerdict ys_judge_no_nodes(const YsQueuePartition *leaf, YsResource size)
{
    const YsScheduler *scheduler = leaf->queue->scheduler;
    YsResource largest = scheduler->partitions[leaf->partition].largest_node;
    YsVerdict verdict =
        verdict_on(leaf, YS_LIMIT_NO_NODES, (YsAmounts){.wanted = size, .allowed = largest});
    verdict.key = ys_is_nothing(largest) ? key_of_absence(scheduler, leaf->partition)
                                         : key_of_size(scheduler->config, size, largest);
    return verdict;
}

/* The lowest queue on the path that a maximum short of the whole partition stops, or NULL. */
static const YsQueuePartition *first_at_maximum(const YsQueuePartition *qp, YsResource size)
{
    const YsCalculator *calculator = &qp->queue->scheduler->calculator;
    YsResource total = ys_partition_total(qp);
    for (; qp; qp = qp->parent)
        if (!ys_fits(calculator, ys_plus(qp->used, size), qp->max) &&
            !ys_fits(calculator, total, qp->max))
            return qp;
    return NULL;
}

/* A queue that sets no maximum has its parent's, or none at all on a label without a capacity. */
static YsVerdict judge_maximum(const YsQueuePartition *leaf, const YsQueuePartition *full,
                               YsResource size)
{
    YsVerdict verdict =
        verdict_on(leaf, YS_LIMIT_QUEUE_MAX_CAPACITY,
                   (YsAmounts){.used = full->used, .wanted = size, .allowed = full->max});
    while (full->parent && !ys_spec_on_partition(full)->maximum.setting &&
           ys_spec_on_partition(full)->is_configured &&
           full->max.memory == full->parent->max.memory)
        full = full->parent;
    verdict.at = full->queue->spec;
    verdict.place = YS_KEY_OF_LABEL;
    verdict.key = ys_spec_on_partition(full)->is_configured ? "maximum-capacity" : "capacity";
    return verdict;
}

/* Whether a node that is offered to the queues has this much free. */
static bool has_open_node(const YsScheduler *scheduler, int partition, YsResource size)
{
    const YsCalculator *calculator = &scheduler->calculator;
    bool has_one = false;
    if (ys_shortcut_has_open_node(scheduler, partition, size, &has_one))
        return has_one;
    for (const YsNode *node = scheduler->nodes; node < scheduler->nodes + scheduler->n_nodes;
         node++)
        has_one |=
            node->partition == partition && node->is_up && !node->reservation &&
            ys_fits(calculator, ys_each_most(size, calculator->minimum_allocation), node->free);
    return has_one;
}

static YsVerdict judge_space(const YsQueuePartition *leaf, YsResource size)
{
    const YsScheduler *scheduler = leaf->queue->scheduler;
    YsResource used = scheduler->root->partitions[leaf->partition].used;
    YsResource total = ys_partition_total(leaf);
    YsVerdict verdict = verdict_on(leaf, YS_LIMIT_CLUSTER_FULL,
                                   (YsAmounts){.used = used, .wanted = size, .allowed = total});
    verdict.passed = ys_fits(&scheduler->calculator, ys_plus(used, size), total) &&
                     has_open_node(scheduler, leaf->partition, size);
    return verdict;
}

/* A request that is too large for a maximum blocks the applications behind it too. Returns the
 * queue whose maximum so blocks this one, or NULL. */
static const YsQueuePartition *blocked_by_another(const YsApp *app, const YsQueuePartition *leaf)
{
    if (!first_at_maximum(leaf, app->leaf->scheduler->partitions[leaf->partition].largest_node))
        return NULL;
    const YsSorted *apps = ys_apps_in_order(app->leaf);
    for (int i = 0; i < apps->length && apps->entries[i].item != app; i++) {
        const YsApp *other = apps->entries[i].item;
        const YsRequest *request = other->pending_requests;
        const YsQueuePartition *full = request && request->partition == leaf->partition
                                           ? first_at_maximum(leaf, request->size)
                                           : NULL;
        if (full)
            return full;
    }
    return NULL;
}

/* For the request that an active application is served first on; `passed` if nothing is in its way.
 */
static YsVerdict judge_request(const YsApp *app)
{
    const YsScheduler *scheduler = app->leaf->scheduler;
    const YsQueuePartition *leaf = &app->leaf->partitions[app->pending_requests->partition];
    YsResource size = app->pending_requests->size;
    if (!ys_fits(&scheduler->calculator, size, scheduler->partitions[leaf->partition].largest_node))
        return ys_judge_no_nodes(leaf, size);
    const YsQueuePartition *full = first_at_maximum(leaf, size);
    if (full)
        return judge_maximum(leaf, full, size);
    YsVerdict user = ys_judge_user_limit(leaf, app->user, size);
    YsVerdict verdict = user.passed ? judge_space(leaf, size) : user;
    full = verdict.passed ? blocked_by_another(app, leaf) : NULL;
    return full ? judge_maximum(leaf, full, size) : verdict;
}

YsVerdict ys_judge_wait(const YsApp *app)
{
    if (app->state == YS_APP_PENDING)
        return ys_judge_pending(app);
    YsVerdict verdict =
        app->state == YS_APP_NON_RUNNABLE ? ys_judge_parallel(app) : judge_request(app);
    return verdict.passed && app->waiting_on ? *app->waiting_on : verdict;
}

/* ---- Counting the time ---- */

void ys_hold_add(YsApp *app, const YsVerdict *verdict, YsTime time)
{
    if (time <= 0 || !verdict)
        return;
    unsigned index = verdict->limit - YS_FIRST_HOLD;
    YsTime before = app->holds_met >> index & 1 ? app->holds[index].time : 0;
    app->holds[index] = (YsHold){before + time, verdict};
    app->holds_met |= 1U << index;
}

/* Starts a wait on a known limit or, with NULL, a watched one. */
void ys_hold_begin(YsApp *app, const YsVerdict *verdict)
{
    YsScheduler *scheduler = app->leaf->scheduler;
    app->waiting_since = scheduler->now;
    app->waiting_on = verdict;
    if (!verdict)
        ys_list_append(&scheduler->watched, &app->watch_link);
}

/* An active application has come to lack containers. */
void ys_hold_begin_to_lack(YsApp *app)
{
    app->lacking_since = app->leaf->scheduler->now;
    ys_hold_begin(app, NULL);
}

/* Ends the present wait, if there is one. */
void ys_hold_end(YsApp *app)
{
    YsScheduler *scheduler = app->leaf->scheduler;
    if (app->waiting_on)
        ys_hold_add(app, g_steal_pointer(&app->waiting_on), scheduler->now - app->waiting_since);
    else if (ys_list_holds(&scheduler->watched, &app->watch_link))
        ys_list_remove(&scheduler->watched, &app->watch_link);
}

static bool has_waited_long(const YsApp *app)
{
    return app->waiting_since - app->lacking_since >=
           LONG_TURN * app->leaf->scheduler->config->heartbeat_interval;
}

/* For a request that nothing else stops: whether heartbeats have left room unused during its wait.
 */
static YsVerdict judge_assignments(const YsApp *app)
{
    const YsScheduler *scheduler = app->leaf->scheduler;
    int partition = app->pending_requests->partition;
    return (YsVerdict){
        .limit = YS_LIMIT_ASSIGNMENTS,
        .passed = !has_waited_long(app) ||
                  scheduler->partitions[partition].assignments_ran_out <= app->waiting_since,
        .leaf = app->leaf->spec,
        .partition = partition,
        .key = scheduler->config->max_assignments_key,
        .amounts = {.count = scheduler->partitions[partition].n_nodes_up,
                    .most = scheduler->config->max_assignments},
    };
}

static const YsVerdict *find_obstacle(const YsApp *app)
{
    YsVerdict verdict = judge_request(app);
    if (verdict.passed)
        verdict = judge_assignments(app);
    return verdict.passed ? NULL : ys_keep_verdict(app->leaf->scheduler, &verdict);
}

/* The node's heartbeat has just made its last assignment. An application that is given a container
 * every few milliseconds is never overdue, so the one that got this is looked at here. */
void ys_holds_note_last_assignment(YsScheduler *scheduler, const YsNode *node)
{
    YsApp *app = YS_ITEM(node->containers.last, YsContainer, node_link)->app;
    if (!ys_fits(&scheduler->calculator, scheduler->calculator.minimum_allocation, node->free))
        return;
    scheduler->partitions[node->partition].assignments_ran_out = scheduler->now + 1;
    if (!app->pending_requests || !has_waited_long(app) ||
        !ys_fits(&scheduler->calculator, app->pending_requests->size, node->free))
        return;
    const YsVerdict *obstacle = find_obstacle(app);
    if (obstacle && obstacle->limit == YS_LIMIT_ASSIGNMENTS) {
        ys_hold_end(app);
        ys_hold_begin(app, obstacle);
    }
}

/* Moves on by whole intervals, so that the result does not depend on which heartbeats were run. */
static void watch_again(YsScheduler *scheduler, YsApp *app)
{
    YsTime interval = scheduler->config->heartbeat_interval;
    app->waiting_since += (scheduler->now - 1 - app->waiting_since) / interval * interval;
    YsLink *place = scheduler->watched.last;
    while (place && YS_ITEM(place, YsApp, watch_link)->waiting_since > app->waiting_since)
        place = place->previous;
    ys_list_insert_after(&scheduler->watched, place, &app->watch_link);
}

/* To be called whenever time has moved on, before anything changes. */
void ys_holds_examine_overdue(YsScheduler *scheduler)
{
    YsTime overdue_before = scheduler->now - scheduler->config->heartbeat_interval;
    for (;;) {
        YsApp *app = YS_ITEM(scheduler->watched.first, YsApp, watch_link);
        if (!app || app->waiting_since >= overdue_before)
            return;
        ys_list_remove(&scheduler->watched, &app->watch_link);
        app->waiting_on = find_obstacle(app);
        if (!app->waiting_on)
            watch_again(scheduler, app);
    }
}

void ys_app_close_accounts(YsApp *app)
{
    if (app->state == YS_APP_ACTIVE && app->waiting_on) {
        /* What stops it for good may not be what stopped it first. */
        const YsVerdict *last = find_obstacle(app);
        app->waiting_on = last ? last : app->waiting_on;
    }
    ys_hold_end(app);
    if (app->state == YS_APP_PENDING)
        YS_ANNOUNCE(app->leaf->scheduler, YS_APP_LEFT_PENDING, .app = app);
    YS_LIST_FOREACH (YsContainer, container, &app->containers, app_link)
        ys_container_meter(container);
}

YsHolds ys_app_holds(const YsApp *app)
{
    YsHolds holds = {NULL, 0};
    YsTime longest = 0;
    for (unsigned left = app->holds_met; left != 0; left &= left - 1) {
        const YsHold *hold = &app->holds[__builtin_ctz(left)];
        holds.total += hold->time;
        if (hold->time > longest) {
            holds.longest = hold->verdict;
            longest = hold->time;
        }
    }
    return holds;
}
