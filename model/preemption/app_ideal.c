/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each application would hold if its leaf were shared out afresh, and so what it has to yield
 * to the others: Hadoop's FifoIntraQueuePreemptionPlugin. ApplicationMasters stay where they are,
 * so all amounts are without them. `selected` is what other queues take in this round.
 *
 *     ideal  = min(used - selected + pending, what is left of the user's limit and of the leaf's
 * usage) wanted = ideal - (used - selected) spare  = min(used - selected - ideal, what is left of
 * guarantee x max-allowable-limit)
 *
 * What one application wants is then met from what others have to spare. */
#include "model/preemption/preemption.h"

/* One leaf on one partition. */
typedef struct {
    const YsScheduler *scheduler;
    const YsWithinQueueSpec *spec;
    YsQueuePartition *leaf;
    GHashTable *users;   /* from YsLeafUser to YsUserSnapshot */
    GPtrArray *served;   /* of YsAppSnapshot, in the order in which they get their ideals */
    GPtrArray *yielding; /* and in that in which they yield */
} Sharing;

static int compare(const Sharing *sharing, YsResource a, YsResource b)
{
    return ys_compare_in_cluster(sharing->scheduler, a, b);
}

static YsResource lesser(const Sharing *sharing, YsResource a, YsResource b)
{
    return ys_lesser_in_cluster(sharing->scheduler, a, b);
}

/* a - b, but no less than nothing. Hadoop lets custom resources go negative. */
static YsResource remainder_of(YsResource a, YsResource b)
{
    YsResource rest = ys_minus(a, b);
    rest.memory = MAX(rest.memory, 0);
    rest.vcores = MAX(rest.vcores, 0);
    return rest;
}

/* ---- Snapshots ---- */

static YsUserSnapshot *snapshot_user(const Sharing *sharing, YsLeafUser *user)
{
    YsUserSnapshot *snapshot = g_hash_table_lookup(sharing->users, user);
    if (snapshot)
        return snapshot;
    snapshot = g_new0(YsUserSnapshot, 1);
    snapshot->used = user->partitions[sharing->leaf->partition].used;
    snapshot->limit = ys_limit_among_all_users(sharing->leaf, user);
    g_hash_table_insert(sharing->users, user, snapshot);
    return snapshot;
}

static void add_containers(YsAppSnapshot *snapshot, const YsPreemption *preemption, int partition,
                           const YsList *containers)
{
    YS_LIST_FOREACH (YsContainer, container, containers, app_link) {
        if (container->node->partition == partition && !container->is_reserved)
            snapshot->used = ys_plus(snapshot->used, container->size);
        /* Hadoop counts one that is selected where it was asked for, and not where it is. */
        if (container->request->partition == partition && ys_is_selected(preemption, container))
            snapshot->selected = ys_plus(snapshot->selected, container->size);
    }
}

/* Returns the size of its AM, which counts for the user and the leaf from activation on. */
static YsResource snapshot_app(const Sharing *sharing, YsAppSnapshot *snapshot, YsApp *app)
{
    const YsPreemption *preemption = sharing->scheduler->preemption;
    int partition = sharing->leaf->partition;
    *snapshot = (YsAppSnapshot){.app = app,
                                .user = snapshot_user(sharing, app->user),
                                .pending = ys_pending_on(app, partition)};
    g_ptr_array_add(sharing->served, snapshot);
    add_containers(snapshot, preemption, partition, &app->containers);
    for (const YsRequest *request = &app->am; request; request = ys_next_request(app, request))
        add_containers(snapshot, preemption, partition, &request->reservations);
    if (app->state != YS_APP_ACTIVE || app->am_limit_partition != partition)
        return YS_NOTHING;
    if (app->containers.first)
        snapshot->master = app->am_limit_size;
    snapshot->user->used = ys_minus(snapshot->user->used, app->am_limit_size);
    snapshot->user->limit = ys_minus(snapshot->user->limit, app->am_limit_size);
    return app->am_limit_size;
}

/* Returns the sum of the active applications' AMs. */
static YsResource snapshot_apps(const Sharing *sharing, YsAppSnapshot *snapshots)
{
    YsResource masters = YS_NOTHING;
    YS_LIST_FOREACH (YsApp, app, &sharing->leaf->queue->active, state_link)
        masters = ys_plus(masters, snapshot_app(sharing, snapshots++, app));
    YS_LIST_FOREACH (YsApp, app, &sharing->leaf->queue->pending, state_link)
        snapshot_app(sharing, snapshots++, app);
    return masters;
}

/* ---- What each is to hold, wants, and has to spare ---- */

static void give_ideal(const Sharing *sharing, YsAppSnapshot *app, YsResource *left)
{
    YsUserSnapshot *user = app->user;
    user->selected = ys_plus(user->selected, app->selected);
    if (compare(sharing, user->ideal, user->limit) >= 0)
        return;
    YsResource kept = ys_minus(ys_minus(app->used, app->master), app->selected);
    YsResource allowed =
        lesser(sharing, ys_plus(kept, app->pending), ys_minus(user->limit, user->ideal));
    app->ideal = lesser(sharing, *left, allowed);
    user->ideal = ys_plus(user->ideal, app->ideal);
    *left = remainder_of(*left, app->ideal);
    if (compare(sharing, app->ideal, kept) > 0)
        app->wanted = ys_minus(app->ideal, kept);
}

/* Hadoop overlooks what is selected of an application that it comes to with nothing left. */
static void give_ideals(const Sharing *sharing, YsResource left)
{
    for (guint i = 0; i < sharing->served->len; i++) {
        YsAppSnapshot *app = sharing->served->pdata[i];
        if (ys_is_some(sharing->scheduler, left) &&
            (!sharing->spec->needs_every_resource ||
             ys_has_every_resource(sharing->scheduler, left)))
            give_ideal(sharing, app, &left);
        else
            app->selected = YS_NOTHING;
    }
}

/* guarantee x max-allowable-limit, less what goes to other queues, within the round's budget. */
static YsResource most_to_yield(const Sharing *sharing, const YsUnderservedLeaf *leaf)
{
    YsResource most = ys_times(leaf->guarantee, (double)sharing->spec->max_allowable_limit);
    most = compare(sharing, most, leaf->to_yield) > 0 ? ys_minus(most, leaf->to_yield) : YS_NOTHING;
    return lesser(sharing, most, sharing->scheduler->preemption->budget);
}

/* Where the user limit comes first, each keeps one minimum allocation beyond its ideal. Only those
 * that have something to spare stay in `yielding`. */
static void find_spare(const Sharing *sharing, YsResource most)
{
    const YsScheduler *scheduler = sharing->scheduler;
    guint n_kept = 0;
    for (guint i = 0; i < sharing->yielding->len && ys_is_some(scheduler, most); i++) {
        YsAppSnapshot *app = sharing->yielding->pdata[i];
        if (!ys_is_some(scheduler, app->used))
            continue;
        YsResource above = remainder_of(ys_minus(app->used, app->ideal), app->selected);
        above = remainder_of(above, app->master);
        if (!sharing->spec->puts_priority_first)
            above = remainder_of(above, scheduler->calculator.minimum_allocation);
        app->spare = lesser(sharing, ys_greater_in_cluster(scheduler, above, YS_NOTHING), most);
        most = remainder_of(most, app->spare);
        if (ys_is_some(scheduler, app->spare))
            sharing->yielding->pdata[n_kept++] = app;
    }
    g_ptr_array_set_size(sharing->yielding, (int)n_kept);
}

/* ---- Who yields to whom ---- */

static bool is_over_limit(const Sharing *sharing, const YsUserSnapshot *user)
{
    return compare(sharing, user->used, user->limit) > 0;
}

/* A user's own application yields only to a higher priority. Another user's yields if that user is
 * over the limit, or with priority_first in any case. */
static bool may_take_from(const Sharing *sharing, const YsAppSnapshot *taker,
                          const YsAppSnapshot *giver)
{
    if (taker->user == giver->user)
        return giver->app->priority < taker->app->priority;
    return sharing->spec->puts_priority_first || is_over_limit(sharing, giver->user);
}

/* Between equal priorities, a user yields no more than the excess over the limit, and once that has
 * cut an offer short, nothing more. */
static YsResource cut_to_excess(const Sharing *sharing, YsUserSnapshot *user, YsResource offer)
{
    YsResource excess = user->has_yielded_excess
                            ? YS_NOTHING
                            : ys_minus(ys_minus(user->used, user->selected), user->limit);
    if (compare(sharing, excess, offer) >= 0)
        return offer;
    user->has_yielded_excess = true;
    return excess;
}

static void take_from(const Sharing *sharing, YsAppSnapshot *taker, YsAppSnapshot *giver)
{
    if (!may_take_from(sharing, taker, giver) ||
        compare(sharing, giver->spare, giver->to_yield) <= 0)
        return;
    YsResource offer = ys_minus(giver->spare, giver->to_yield);
    if (giver->app->priority == taker->app->priority && is_over_limit(sharing, giver->user))
        offer = cut_to_excess(sharing, giver->user, offer);
    if (!ys_is_some(sharing->scheduler, offer))
        return;
    YsResource taken = lesser(sharing, taker->wanted, offer);
    taker->wanted = ys_minus(taker->wanted, taken);
    giver->to_yield = ys_plus(giver->to_yield, taken);
}

static void meet_want(const Sharing *sharing, YsAppSnapshot *taker)
{
    if (!ys_is_some(sharing->scheduler, taker->wanted))
        return;
    for (guint i = 0; i < sharing->yielding->len && !ys_is_nothing(taker->wanted); i++)
        take_from(sharing, taker, sharing->yielding->pdata[i]);
}

/* Hadoop takes each container that goes to another queue off what every application of the leaf has
 * to yield, as long as some of that remains. */
static YsResource less_selected(const Sharing *sharing, YsResource to_yield)
{
    const YsQueuePartition *leaf = sharing->leaf;
    const GPtrArray *selected = sharing->scheduler->preemption->selected;
    for (guint i = 0; i < selected->len; i++) {
        const YsContainer *container = selected->pdata[i];
        if (container->app->leaf == leaf->queue && container->node->partition == leaf->partition &&
            ys_compare(&sharing->scheduler->calculator, ys_partition_total(leaf), to_yield,
                       container->size) > 0)
            to_yield = ys_minus(to_yield, container->size);
    }
    return to_yield;
}

/* Fills in the leaf's `victims` and `to_obtain`. Its limit among all users must have been looked
 * up. */
void ys_find_victims(const YsPreemption *preemption, YsUnderservedLeaf *leaf)
{
    const YsQueue *queue = leaf->qp->queue;
    g_autoptr(GHashTable) users = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) served = g_ptr_array_new();
    g_autofree YsAppSnapshot *snapshots = g_new(YsAppSnapshot, queue->n_active + queue->n_pending);
    Sharing sharing = {preemption->scheduler, ys_within_spec(queue), leaf->qp, users, served, NULL};
    YsResource masters = snapshot_apps(&sharing, snapshots);
    g_autoptr(GPtrArray) all = ys_order_apps(queue, served);
    g_autoptr(GPtrArray) yielding = sharing.yielding = g_ptr_array_copy(all, NULL, NULL);

    give_ideals(&sharing, ys_minus(ys_minus(leaf->qp->used, leaf->to_yield), masters));
    find_spare(&sharing, most_to_yield(&sharing, leaf));
    for (guint i = all->len; i > 0; i--)
        meet_want(&sharing, all->pdata[i - 1]);

    leaf->victims = g_ptr_array_new();
    for (guint i = 0; i < yielding->len; i++) {
        const YsAppSnapshot *app = yielding->pdata[i];
        if (ys_is_nothing(app->to_yield))
            continue;
        g_ptr_array_add(leaf->victims, app->app);
        leaf->to_obtain = ys_plus(leaf->to_obtain, less_selected(&sharing, app->to_yield));
    }
}
