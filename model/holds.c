/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/holds.h"

#include "model/activation/pending.h"
#include "model/allocation/user_limit.h"
#include "model/scheduler.h"

static YsVerdict verdict_on(const YsShare *leaf, YsLimit limit, YsAmounts amounts)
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

/* The key that keeps away the first group of a partition that has no nodes now. */
static const char *key_of_absence(const YsScheduler *scheduler, int partition)
{
    const YsConfig *config = scheduler->config;
    const YsNodeGroup *group = ys_first_group_of(config, config->partitions[partition].label);
    if (!group || group->count == 0)
        return "count";
    if (group->joins_later && group->join >= scheduler->now)
        return "join";
    return group->leave <= scheduler->now ? "leave" : "count";
}

YsVerdict ys_judge_no_nodes(const YsShare *leaf, YsResource size)
{
    YsResource largest = leaf->queue->scheduler->partitions[leaf->partition].largest_node;
    YsVerdict verdict =
        verdict_on(leaf, YS_LIMIT_NO_NODES, (YsAmounts){.wanted = size, .allowed = largest});
    if (ys_is_nothing(largest))
        verdict.key = key_of_absence(leaf->queue->scheduler, leaf->partition);
    else
        verdict.key = size.memory > largest.memory ? "memory" : "vcores";
    return verdict;
}

/* The lowest queue on the path that a maximum short of the whole partition stops, or NULL. */
static const YsShare *first_at_maximum(const YsShare *share, YsResource size)
{
    const YsScheduler *scheduler = share->queue->scheduler;
    YsResource total = scheduler->partitions[share->partition].total;
    for (; share; share = share->parent)
        if (!ys_fits(&scheduler->calculator, ys_plus(share->used, size), share->max) &&
            !ys_fits(&scheduler->calculator, total, share->max))
            return share;
    return NULL;
}

static YsVerdict judge_maximum(const YsShare *leaf, const YsShare *full, YsResource size)
{
    YsVerdict verdict =
        verdict_on(leaf, YS_LIMIT_QUEUE_MAX_CAPACITY,
                   (YsAmounts){.used = full->used, .wanted = size, .allowed = full->max});
    /* A queue that sets no maximum has its parent's, or none at all on a label without a capacity.
     */
    while (full->parent && !ys_share_terms(full)->maximum.setting &&
           ys_share_terms(full)->is_configured && full->max.memory == full->parent->max.memory)
        full = full->parent;
    verdict.at = full->queue->spec;
    verdict.place = YS_KEY_OF_LABEL;
    verdict.key = ys_share_terms(full)->is_configured ? "maximum-capacity" : "capacity";
    return verdict;
}

static bool has_node_with_space(const YsScheduler *scheduler, int partition, YsResource size)
{
    const YsBitset *open = &scheduler->partitions[partition].open;
    for (int i = ys_bitset_next(open, 0); i >= 0; i = ys_bitset_next(open, i + 1))
        if (ys_fits(&scheduler->calculator, size, scheduler->nodes[i].free))
            return true;
    return false;
}

static YsVerdict judge_space(const YsShare *leaf, YsResource size)
{
    const YsScheduler *scheduler = leaf->queue->scheduler;
    YsResource used = scheduler->root->shares[leaf->partition].used;
    YsResource total = scheduler->partitions[leaf->partition].total;
    YsVerdict verdict = verdict_on(leaf, YS_LIMIT_CLUSTER_FULL,
                                   (YsAmounts){.used = used, .wanted = size, .allowed = total});
    verdict.passed = ys_fits(&scheduler->calculator, ys_plus(used, size), total) &&
                     has_node_with_space(scheduler, leaf->partition, size);
    return verdict;
}

YsVerdict ys_judge_request(const YsApp *app)
{
    const YsScheduler *scheduler = app->leaf->scheduler;
    const YsShare *leaf = &app->leaf->shares[app->wants->partition];
    YsResource size = app->wants->size;
    if (!ys_fits(&scheduler->calculator, size, scheduler->partitions[leaf->partition].largest_node))
        return ys_judge_no_nodes(leaf, size);
    const YsShare *full = first_at_maximum(leaf, size);
    if (full)
        return judge_maximum(leaf, full, size);
    YsVerdict user = ys_judge_user_limit(leaf, app->tenant, size);
    return user.passed ? judge_space(leaf, size) : user;
}

static const YsVerdict *find_obstacle(const YsApp *app)
{
    YsVerdict verdict = ys_judge_request(app);
    return verdict.passed ? NULL : ys_scheduler_keep(app->leaf->scheduler, &verdict);
}

/* Moves on by whole intervals, so that the result does not depend on which heartbeats were skipped.
 */
static void watch_again(YsScheduler *scheduler, YsApp *app)
{
    YsTime interval = scheduler->config->heartbeat_interval;
    app->waiting_since += (scheduler->now - 1 - app->waiting_since) / interval * interval;
    YsLink *place = scheduler->watched.last;
    while (place && YS_ITEM(place, YsApp, watch_link)->waiting_since > app->waiting_since)
        place = place->previous;
    ys_list_insert_after(&scheduler->watched, place, &app->watch_link);
}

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

void ys_holds_close(YsApp *app)
{
    if (app->stage == YS_APP_PENDING) {
        ys_pending_remove(app);
    } else if (app->stage == YS_APP_HELD) {
        ys_hold_end(app);
    } else if (app->wants && app->waiting_on) {
        /* What stops it for good may not be what stopped it first. */
        const YsVerdict *last = find_obstacle(app);
        app->waiting_on = last ? last : app->waiting_on;
        ys_hold_end(app);
    }
}

const YsVerdict *ys_longest_hold(const YsApp *app)
{
    const YsHold *longest = NULL;
    for (unsigned left = app->holds_met; left != 0; left &= left - 1) {
        const YsHold *hold = &app->holds[__builtin_ctz(left)];
        if (!longest || hold->time > longest->time)
            longest = hold;
    }
    return longest ? longest->verdict : NULL;
}

YsTime ys_total_hold(const YsApp *app)
{
    YsTime total = 0;
    for (unsigned left = app->holds_met; left != 0; left &= left - 1)
        total += app->holds[__builtin_ctz(left)].time;
    return total;
}
