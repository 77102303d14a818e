/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A round of Hadoop's ProportionalCapacityPreemptionPolicy. Selectors choose containers; each is
 * marked, and is killed if it is selected again once the wait is over. */
#include "model/preemption/preemption.h"

/* ---- Marked containers ---- */

/* It names its container by number, since it may outlive it. */
typedef struct {
    int64_t app;
    int64_t container;
    int attempt;
    YsTime marked;
} Mark;

/* Where a container stands in Hadoop's table of attempts, each with a table of containers. */
typedef struct {
    guint first_selected;
    int n_selected;
} Attempt;

static guint hash_mark(const void *item)
{
    const Mark *mark = item;
    return (guint)(mark->app * 1000003 + mark->container);
}

static gboolean is_same_mark(const void *a, const void *b)
{
    const Mark *first = a;
    const Mark *second = b;
    return first->app == second->app && first->attempt == second->attempt &&
           first->container == second->container;
}

/* A mark lapses after twice the wait. This is whether the round before this one, which may have
 * been skipped, would have thrown it away. */
static gboolean has_lapsed(void *item, void *same G_GNUC_UNUSED, void *data)
{
    const YsScheduler *scheduler = data;
    const YsPreemptionSpec *spec = &scheduler->config->preemption;
    return ((const Mark *)item)->marked + 2 * spec->wait_before_kill <
           scheduler->now - spec->interval;
}

/* Marks the container, or returns true if it was marked max_wait_before_kill ago or more. */
static bool is_due(GHashTable *marks, const YsScheduler *scheduler, const YsContainer *container)
{
    Mark new = {container->app->number, container->number, container->app->attempt, scheduler->now};
    const Mark *old = g_hash_table_lookup(marks, &new);
    if (!old)
        g_hash_table_add(marks, g_memdup2(&new, sizeof new));
    return old && old->marked + scheduler->config->preemption.wait_before_kill <= scheduler->now &&
           g_hash_table_remove(marks, &new);
}

/* From each application to its Attempt. */
static GHashTable *group_by_attempt(const GPtrArray *selected)
{
    GHashTable *attempts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < selected->len; i++) {
        YsApp *app = ((const YsContainer *)selected->pdata[i])->app;
        if (!g_hash_table_contains(attempts, app))
            g_hash_table_insert(attempts, app,
                                g_memdup2(&(Attempt){.first_selected = i}, sizeof(Attempt)));
        ((Attempt *)g_hash_table_lookup(attempts, app))->n_selected++;
    }
    return attempts;
}

static YsRank rank_of(GHashTable *attempts, const YsContainer *container, guint place)
{
    const YsApp *app = container->app;
    const Attempt *attempt = g_hash_table_lookup(attempts, container->app);
    uint64_t of_attempt = ys_java_bucket(ys_attempt_hash(app->number, app->attempt),
                                         ys_java_table_size((int)g_hash_table_size(attempts)));
    return (YsRank){of_attempt << 32 | attempt->first_selected,
                    ys_java_bucket(ys_container_hash(app->number, app->attempt, container->number),
                                   ys_java_table_size(attempt->n_selected)),
                    place};
}

/* Leaves in `selected` those that are to be killed, in the order in which Hadoop does so. */
static void mark_containers(GHashTable *marks, const YsScheduler *scheduler, GPtrArray *selected)
{
    g_hash_table_foreach_remove(marks, has_lapsed, ys_unconst(scheduler));
    g_autoptr(GHashTable) attempts = group_by_attempt(selected);
    YsSorted doomed = {0};
    for (guint i = 0; i < selected->len; i++) {
        YsRank rank = rank_of(attempts, selected->pdata[i], i);
        if (is_due(marks, scheduler, selected->pdata[i]))
            ys_sorted_insert(&doomed, &rank, selected->pdata[i]);
    }
    g_ptr_array_set_size(selected, doomed.length);
    for (int i = 0; i < doomed.length; i++)
        selected->pdata[i] = doomed.entries[i].item;
    ys_sorted_clear(&doomed);
}

/* ---- Kills ---- */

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

static void kill_containers(const YsScheduler *scheduler, const GPtrArray *doomed)
{
    g_autoptr(GPtrArray) missed = g_ptr_array_new();
    for (guint i = 0; i < doomed->len; i++) {
        YsContainer *container = doomed->pdata[i];
        if (container->was_reserved && container->is_borrowed) {
            g_ptr_array_add(missed, container);
            continue;
        }
        if (!container->is_reserved)
            scheduler->options.on_preempted(container, scheduler->options.data);
        ys_container_release(container);
    }
    /* These come last, since what they end may have been doomed too. */
    for (guint i = 0; i < missed->len; i++)
        kill_former_reservation(missed->pdata[i]);
}

/* ---- The round ---- */

static void clear_tables(YsPreemption *preemption)
{
    ys_sorted_clear(&preemption->leaves);
    g_free(preemption->snapshots);
    g_free(preemption->to_preempt);
}

void ys_preemption_free(YsPreemption *preemption)
{
    if (!preemption)
        return;
    clear_tables(preemption);
    g_hash_table_unref(preemption->marks);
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
    preemption->snapshots = g_new(YsQueueSnapshot, preemption->n_queues);
    preemption->to_preempt =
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

/* After a refresh. */
void ys_preemption_forget_queues(YsPreemption *preemption)
{
    if (preemption)
        preemption->n_queues = 0;
}

static YsPreemption *preemption_of(YsScheduler *scheduler)
{
    if (!scheduler->preemption) {
        scheduler->preemption = g_new0(YsPreemption, 1);
        scheduler->preemption->scheduler = scheduler;
        scheduler->preemption->marks = g_hash_table_new_full(hash_mark, is_same_mark, g_free, NULL);
    }
    follow_new_queues(scheduler->preemption);
    return scheduler->preemption;
}

/* In Hadoop's order. They draw on one budget: total_preemption_per_round of the cluster. */
static void (*const SELECTORS[])(YsPreemption *preemption) = {ys_select_between_queues};

bool ys_preemption_round(YsScheduler *scheduler)
{
    const YsPreemptionSpec *spec = &scheduler->config->preemption;
    YsPreemption *preemption = preemption_of(scheduler);
    g_autoptr(GPtrArray) selected = preemption->selected = g_ptr_array_new();
    g_autoptr(GPtrArray) dropped = preemption->dropped = g_ptr_array_new();
    preemption->budget = ys_times(scheduler->total, (double)spec->total_per_round);
    for (size_t i = 0; i < G_N_ELEMENTS(SELECTORS); i++)
        SELECTORS[i](preemption);
    if (spec->only_observes || selected->len + dropped->len == 0)
        return false;
    mark_containers(preemption->marks, scheduler, selected);
    for (guint i = 0; i < dropped->len; i++)
        ys_container_release(dropped->pdata[i]);
    kill_containers(scheduler, selected);
    return true;
}
