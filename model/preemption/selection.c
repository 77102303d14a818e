/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What both selectors do with containers: which of an application's goes first, whether one counts
 * towards what is to be obtained, and the order in which Hadoop keeps those that it has selected.
 */
#include "model/preemption/preemption.h"

/* ---- Candidates ---- */

static int last_served_first(const void *a, const void *b)
{
    const YsContainer *first = *(const YsContainer *const *)a;
    const YsContainer *second = *(const YsContainer *const *)b;
    if (first->request->priority != second->request->priority)
        return ys_sign_of_difference(second->request->priority, first->request->priority);
    if (first->request_id != second->request_id)
        return ys_sign_of_difference(second->request_id, first->request_id);
    return ys_sign_of_difference(second->number, first->number);
}

/* The application's tasks that have not been selected. Those of the request that is served last
 * come first, and within a request the newest. */
GPtrArray *ys_tasks_to_select(const YsPreemption *preemption, const YsApp *app)
{
    GPtrArray *tasks = g_ptr_array_new();
    YS_LIST_FOREACH (YsContainer, container, &app->containers, app_link)
        if (container->request != &app->am && !ys_is_selected(preemption, container))
            g_ptr_array_add(tasks, container);
    g_ptr_array_sort(tasks, last_served_first);
    return tasks;
}

/* ---- Selecting ---- */

/* Of each resource that the calculator looks at. That includes custom ones that nobody uses. */
bool ys_has_every_resource(const YsScheduler *scheduler, YsResource amount)
{
    const YsCalculator *calculator = &scheduler->calculator;
    int n_resources = calculator->is_dominant ? ys_count_resources(calculator) : 1;
    for (int i = 0; i < n_resources; i++)
        if (amount.value[i] <= 0)
            return false;
    return true;
}

/* Hadoop counts a resource of which nothing is to be obtained as more than obtained. */
static YsResource mark_obtained(const YsScheduler *scheduler, YsResource to_obtain)
{
    YS_EACH_DECLARED (&scheduler->calculator, i)
        to_obtain.value[i] -= to_obtain.value[i] == 0;
    return to_obtain;
}

static bool would_lessen(const YsScheduler *scheduler, YsResource to_obtain, YsResource size)
{
    return ys_compare_in_cluster(scheduler, ys_each_most(ys_minus(to_obtain, size), YS_NOTHING),
                                 ys_each_most(to_obtain, YS_NOTHING)) < 0;
}

/* Selects the container if it fits the round's budget and lessens `to_obtain`, and takes it from
 * both. With `needs_every_resource`, some of every resource must still be wanted. `to_obtain`
 * becomes nothing once it is met. */
bool ys_try_to_select(YsPreemption *preemption, YsContainer *container, YsResource *to_obtain,
                      bool needs_every_resource)
{
    const YsScheduler *scheduler = preemption->scheduler;
    if (ys_is_nothing(*to_obtain))
        return false;
    *to_obtain = mark_obtained(scheduler, *to_obtain);
    bool helps = needs_every_resource ? ys_has_every_resource(scheduler, *to_obtain)
                                      : would_lessen(scheduler, *to_obtain, container->size);
    if (!helps || !ys_fits(&scheduler->calculator, container->size, preemption->budget))
        return false;
    preemption->budget = ys_minus(preemption->budget, container->size);
    *to_obtain = ys_minus(*to_obtain, container->size);
    if (!ys_is_some(scheduler, *to_obtain))
        *to_obtain = YS_NOTHING;
    g_ptr_array_add(preemption->selected, container);
    g_hash_table_add(preemption->selected_set, container);
    return true;
}

/* ---- Hadoop's order: a hash table of attempts, each with a hash table of containers ---- */

typedef struct {
    guint first_selected;
    int n_selected;
} Attempt;

/* From each application to its Attempt. */
static GHashTable *group_by_attempt(void *const *containers, guint count)
{
    GHashTable *attempts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < count; i++) {
        YsApp *app = ((const YsContainer *)containers[i])->app;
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

static int by_rank(const void *a, const void *b)
{
    return ys_compare_ranks(((const YsRanked *)a)->rank, ((const YsRanked *)b)->rank);
}

/* Puts what one selector has added, which is all from `first` on, into that order. */
void ys_order_selected(GPtrArray *selected, guint first)
{
    guint count = selected->len - first;
    if (count < 2)
        return;
    void **containers = selected->pdata + first;
    g_autoptr(GHashTable) attempts = group_by_attempt(containers, count);
    g_autofree YsRanked *ranked = g_new(YsRanked, count);
    for (guint i = 0; i < count; i++)
        ranked[i] = (YsRanked){rank_of(attempts, containers[i], i), containers[i]};
    qsort(ranked, count, sizeof *ranked, by_rank);
    for (guint i = 0; i < count; i++)
        containers[i] = ranked[i].item;
}
