/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/preemption/victims.h"

#include "model/allocation/app_order.h"
#include "model/identity.h"

typedef struct {
    const YsScheduler *scheduler;
    YsVictims *victims;
    YsResource *dues; /* nothing where the debt is paid */
    int n_unpaid;
    GHashTable *borrowed; /* the set of those picked for that */
    GPtrArray *masters;   /* passed over so far */
} Choice;

/* Hadoop counts a resource that is not owed as overpaid. */
static YsResource mark_paid_parts(YsResource due)
{
    return (YsResource){.memory = due.memory == 0 ? -1 : due.memory,
                        .vcores = due.vcores == 0 ? -1 : due.vcores};
}

static bool would_help(const YsScheduler *scheduler, YsResource due, YsResource size)
{
    if (scheduler->config->preemption.needs_every_resource)
        return due.memory > 0 && (due.vcores > 0 || !scheduler->calculator.is_dominant);
    return ys_compare_in_cluster(scheduler, ys_each_most(ys_minus(due, size), YS_NOTHING),
                                 ys_each_most(due, YS_NOTHING)) < 0;
}

/* Returns whether the container is taken in payment. */
static bool charge(Choice *choice, const YsContainer *container)
{
    const YsScheduler *scheduler = choice->scheduler;
    YsResource *due = &choice->dues[container->node->partition];
    if (ys_is_nothing(*due))
        return false;
    *due = mark_paid_parts(*due);
    if (!ys_fits(&scheduler->calculator, container->size, choice->victims->budget) ||
        !would_help(scheduler, *due, container->size))
        return false;
    choice->victims->budget = ys_minus(choice->victims->budget, container->size);
    *due = ys_minus(*due, container->size);
    if (ys_compare_in_cluster(scheduler, *due, YS_NOTHING) <= 0) {
        *due = YS_NOTHING;
        choice->n_unpaid--;
    }
    return true;
}

static bool pick(Choice *choice, YsContainer *container)
{
    if (!charge(choice, container))
        return false;
    g_ptr_array_add(choice->victims->picked, container);
    return true;
}

static int newest_first(const void *a, const void *b)
{
    const YsContainer *first = *(const YsContainer *const *)a;
    const YsContainer *second = *(const YsContainer *const *)b;
    int by_app = ys_sign_of_difference(second->app->number, first->app->number);
    return by_app != 0 ? by_app : ys_sign_of_difference(second->number, first->number);
}

static void add_borrowed(GPtrArray *borrowed, const YsList *containers)
{
    YS_LIST_FOREACH (YsContainer, container, containers, app_link)
        if (ys_is_borrowed(container))
            g_ptr_array_add(borrowed, container);
}

static void warn_of_failed_round(const YsQueue *leaf)
{
    ys_findings_addf(leaf->scheduler->findings,
                     (YsFinding){.id = "rm-crash",
                                 .severity = YS_SEVERITY_WARNING,
                                 .queue = leaf->spec->path,
                                 .fix = "Expect a real cluster to preempt later or less"},
                     "%s has to give back containers on several labels at once. Hadoop's monitor "
                     "can fail on that and lose the round; the simulation carries it out",
                     leaf->spec->path);
}

static void pick_borrowed(Choice *choice, const YsQueue *leaf)
{
    int n_unpaid = choice->n_unpaid;
    bool owes_on_labels = n_unpaid - !ys_is_nothing(choice->dues[YS_DEFAULT_PARTITION]) > 1;
    g_autoptr(GPtrArray) borrowed = g_ptr_array_new();
    YS_LIST_FOREACH (YsApp, app, &leaf->active, stage_link) {
        add_borrowed(borrowed, &app->containers);
        add_borrowed(borrowed, &app->am.reservations);
        add_borrowed(borrowed, &app->tasks.reservations);
    }
    g_ptr_array_sort(borrowed, newest_first);
    for (guint i = 0; i < borrowed->len; i++) {
        if (pick(choice, borrowed->pdata[i]))
            g_hash_table_add(choice->borrowed, borrowed->pdata[i]);
    }
    if (owes_on_labels && choice->n_unpaid < n_unpaid)
        warn_of_failed_round(leaf);
}

/* A reservation that is met goes, whether it counts as payment or not. */
static void drop_reservations(Choice *choice, const YsRequest *request)
{
    YsSorted reservations = {0};
    unsigned table_size = ys_java_table_size(request->most_reserved);
    YS_LIST_FOREACH (YsContainer, reservation, &request->reservations, app_link) {
        YsRank rank = {ys_java_bucket(ys_node_hash(reservation->node), table_size),
                       (uint64_t)reservations.length, 0};
        if (!g_hash_table_contains(choice->borrowed, reservation))
            ys_sorted_insert(&reservations, &rank, reservation);
    }
    for (int i = 0; i < reservations.length && choice->n_unpaid > 0; i++) {
        charge(choice, reservations.entries[i].item);
        g_ptr_array_add(choice->victims->dropped, reservations.entries[i].item);
    }
    ys_sorted_clear(&reservations);
}

static void pick_tasks(Choice *choice, YsApp *app)
{
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    YS_LIST_FOREACH (YsContainer, container, &app->containers, app_link)
        if (!g_hash_table_contains(choice->borrowed, container))
            g_ptr_array_add(container->request == &app->am ? choice->masters : tasks, container);
    g_ptr_array_sort(tasks, newest_first);
    for (guint i = 0; i < tasks->len && choice->n_unpaid > 0; i++)
        pick(choice, tasks->pdata[i]);
}

/* The leaf keeps as many as its AM percent of its guarantee allows. */
static void pick_masters(Choice *choice, const YsQueue *leaf)
{
    const YsShare *share = &leaf->shares[YS_DEFAULT_PARTITION];
    YsResource kept = ys_times(share->min, (double)ys_share_terms(share)->am_percent);
    YsResource held = YS_NOTHING;
    for (guint i = 0; i < choice->masters->len; i++)
        held = ys_plus(held, ((const YsContainer *)choice->masters->pdata[i])->size);
    for (guint i = 0;
         i < choice->masters->len && ys_compare_in_cluster(choice->scheduler, held, kept) > 0;
         i++) {
        YsContainer *master = choice->masters->pdata[i];
        if (pick(choice, master))
            held = ys_minus(held, master->size);
    }
}

void ys_victims_choose(YsVictims *victims, YsQueue *leaf, YsResource *dues)
{
    Choice choice = {.scheduler = leaf->scheduler, .victims = victims, .dues = dues};
    for (int i = 0; i < leaf->scheduler->config->n_partitions; i++)
        choice.n_unpaid += !ys_is_nothing(dues[i]);
    if (choice.n_unpaid == 0)
        return;
    g_autoptr(GHashTable) borrowed = choice.borrowed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) masters = choice.masters = g_ptr_array_new();
    if (leaf->scheduler->config->has_shared_partitions)
        pick_borrowed(&choice, leaf);
    const YsSorted *apps = ys_app_order_all(leaf);
    for (int i = apps->length - 1; i >= 0 && choice.n_unpaid > 0; i--) {
        YsApp *app = apps->entries[i].item;
        drop_reservations(&choice, &app->am);
        drop_reservations(&choice, &app->tasks);
        pick_tasks(&choice, app);
    }
    pick_masters(&choice, leaf);
}
