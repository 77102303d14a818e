/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/preemption/preemption.h"

#include "model/allocation/app_order.h"
#include "model/allocation/containers.h"
#include "model/allocation/user_limit.h"
#include "model/preemption/ideal.h"
#include "model/preemption/notices.h"
#include "model/preemption/victims.h"

struct YsPreemption {
    YsScheduler *scheduler;
    YsNotices *notices;
    guint n_queues;   /* that the next three were made for */
    YsSorted leaves;  /* in the order in which they draw on a round's budget */
    YsClaim *claims;  /* by queue */
    YsResource *dues; /* by queue, then partition; all nothing between rounds */
};

YsPreemption *ys_preemption_new(YsScheduler *scheduler)
{
    YsPreemption *preemption = g_new0(YsPreemption, 1);
    preemption->scheduler = scheduler;
    preemption->notices = ys_notices_new();
    return preemption;
}

static void clear_tables(YsPreemption *preemption)
{
    ys_sorted_clear(&preemption->leaves);
    preemption->leaves = (YsSorted){0};
    g_free(preemption->claims);
    g_free(preemption->dues);
}

void ys_preemption_free(YsPreemption *preemption)
{
    if (!preemption)
        return;
    clear_tables(preemption);
    ys_notices_free(preemption->notices);
    g_free(preemption);
}

static void list_leaves(YsQueue *queue, GPtrArray *leaves)
{
    if (ys_spec_is_leaf(queue->spec))
        g_ptr_array_add(leaves, queue);
    for (guint i = 0; i < queue->children->len; i++)
        list_leaves(ys_queue_child(queue, i), leaves);
}

/* Hadoop keeps the leaves in a hash table, by name. */
static void follow_new_queues(YsPreemption *preemption)
{
    const YsScheduler *scheduler = preemption->scheduler;
    if (preemption->n_queues == scheduler->queues->len)
        return;
    clear_tables(preemption);
    preemption->n_queues = scheduler->queues->len;
    preemption->claims = g_new(YsClaim, preemption->n_queues);
    preemption->dues =
        g_new0(YsResource, (size_t)preemption->n_queues * (size_t)scheduler->config->n_partitions);
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    list_leaves(scheduler->root, leaves);
    for (guint i = 0; i < leaves->len; i++) {
        const YsQueueSpec *spec = ((const YsQueue *)leaves->pdata[i])->spec;
        uint32_t hash =
            ys_java_string_hash(scheduler->version->knows_full_paths ? spec->path : spec->name);
        YsRank rank = {ys_java_bucket(hash, ys_java_table_size((int)leaves->len)), i, 0};
        ys_sorted_insert(&preemption->leaves, &rank, leaves->pdata[i]);
    }
}

static YsResource *dues_of(const YsPreemption *preemption, const YsQueue *leaf)
{
    return &preemption
                ->dues[(size_t)leaf->spec->index * (size_t)leaf->scheduler->config->n_partitions];
}

/* Even a round that takes nothing looks up the user limits and renews the fair order. Returns
 * whether some leaf may have to yield. */
static bool look_at_leaves(const YsPreemption *preemption, int partition)
{
    bool has_debtor = false;
    for (int i = 0; i < preemption->leaves.length; i++) {
        YsQueue *leaf = preemption->leaves.entries[i].item;
        if (leaf->n_active == 0)
            continue;
        ys_user_limit_look_up(&leaf->shares[partition], YS_OWN);
        if (leaf->spec->is_preemptable)
            ys_app_order_renew(leaf);
        has_debtor = has_debtor || ys_may_have_to_yield(&leaf->shares[partition]);
    }
    return has_debtor;
}

/* Only a part of a debt is called in, since containers also end by themselves. Hadoop's switch for
 * reservations turns this off as well. */
static YsResource due_of(const YsScheduler *scheduler, YsResource debt)
{
    const YsPreemptionSpec *spec = &scheduler->config->preemption;
    const YsCalculator unrounded = {scheduler->calculator.is_dominant, {.memory = 1, .vcores = 1}};
    return spec->counts_reserved_as_demand ? debt : ys_scale(&unrounded, debt, spec->share_of_debt);
}

static void work_out_dues(YsPreemption *preemption, int partition, YsResource budget)
{
    const YsScheduler *scheduler = preemption->scheduler;
    YsClaim *root = &preemption->claims[scheduler->root->spec->index];
    ys_claims_survey(preemption->claims, &scheduler->root->shares[partition]);
    root->ideal = root->guarantee;
    ys_share_out_ideal(preemption->claims, root, budget);
    for (int i = 0; i < preemption->leaves.length; i++) {
        const YsQueue *leaf = preemption->leaves.entries[i].item;
        const YsClaim *claim = &preemption->claims[leaf->spec->index];
        if (!claim->has_debtor || ys_compare_in_cluster(scheduler, claim->debt, YS_NOTHING) <= 0)
            continue;
        YsResource due = due_of(scheduler, claim->debt);
        if (ys_compare_in_cluster(scheduler, due, YS_NOTHING) > 0)
            dues_of(preemption, leaf)[partition] = due;
    }
}

static void choose_victims(YsPreemption *preemption, YsVictims *victims)
{
    const YsScheduler *scheduler = preemption->scheduler;
    bool has_debtor = false;
    for (int i = 0; i < scheduler->n_existing; i++) {
        if (look_at_leaves(preemption, scheduler->existing[i])) {
            work_out_dues(preemption, scheduler->existing[i], victims->budget);
            has_debtor = true;
        }
    }
    for (int i = 0; has_debtor && i < preemption->leaves.length; i++) {
        YsQueue *leaf = preemption->leaves.entries[i].item;
        YsResource *dues = dues_of(preemption, leaf);
        ys_victims_choose(victims, leaf, dues);
        memset(dues, 0, (size_t)scheduler->config->n_partitions * sizeof *dues);
    }
}

/* Hadoop still knows a borrowed container by the reservation that it came from, so the kill misses
 * it. At most it ends a later reservation of the same request on that node. */
static void kill_former_reservation(YsContainer *container)
{
    YsContainer *reservation = container->node->reservation;
    if (!reservation || reservation->request != container->request)
        return;
    container->was_reserved = false;
    ys_container_release(reservation);
}

static void kill_containers(const GPtrArray *doomed, YsLossFunc on_loss, void *data)
{
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    for (guint i = 0; i < doomed->len; i++) {
        YsContainer *container = doomed->pdata[i];
        if (container->was_reserved && ys_is_borrowed(container)) {
            g_ptr_array_add(missed, container);
            continue;
        }
        if (!container->is_reserved)
            on_loss(container, data);
        ys_container_release(container);
    }
    /* These come last, since what they end may have been doomed too. */
    for (guint i = 0; i < missed->len; i++)
        kill_former_reservation(missed->pdata[i]);
}

bool ys_preemption_round(YsPreemption *preemption, YsLossFunc on_loss, void *data)
{
    const YsScheduler *scheduler = preemption->scheduler;
    const YsPreemptionSpec *spec = &scheduler->config->preemption;
    g_autoptr(GPtrArray) picked = g_ptr_array_new();
    g_autoptr(GPtrArray) dropped = g_ptr_array_new();
    YsVictims victims = {ys_times(scheduler->total, (double)spec->share_per_round), picked,
                         dropped};
    follow_new_queues(preemption);
    choose_victims(preemption, &victims);
    if (spec->only_observes || picked->len + dropped->len == 0)
        return false;
    ys_notices_serve(preemption->notices, scheduler, picked);
    for (guint i = 0; i < dropped->len; i++)
        ys_container_release(dropped->pdata[i]);
    kill_containers(picked, on_loss, data);
    return true;
}
