/* SPDX-License-Identifier: GPL-3.0-or-later */
/* max-parallel-apps: an attempt is runnable, and may be pending, only while its user, its leaf and
 * every ancestor have fewer runnable ones than their limits. This is Hadoop's
 * CSMaxRunningAppsEnforcer. */
#include "model/rules.h"

static bool is_full(const YsQueue *queue)
{
    return queue->n_runnable >= queue->spec->max_parallel_apps;
}

static bool is_user_full(const YsClusterUser *cluster_user)
{
    return cluster_user->n_runnable >= cluster_user->max_parallel_apps;
}

static const YsQueue *first_full(const YsQueue *queue)
{
    while (queue && !is_full(queue))
        queue = queue->parent;
    return queue;
}

static bool has_room(const YsLeafUser *user)
{
    return !is_user_full(user->in_cluster) && !first_full(user->leaf);
}

/* Whether the user, the leaf and its ancestors all have room for one more runnable attempt. */
YsVerdict ys_judge_parallel(const YsApp *app)
{
    const YsLeafUser *user = app->user;
    const YsClusterUser *cluster_user = user->in_cluster;
    const YsQueue *full = first_full(user->leaf);
    const YsQueue *queue = full ? full : user->leaf;
    bool is_by_user = is_user_full(cluster_user);
    const YsSetting *setting =
        is_by_user ? cluster_user->setting : queue->spec->max_parallel_setting;
    return (YsVerdict){
        .limit = YS_LIMIT_MAX_PARALLEL_APPS,
        .passed = has_room(user),
        .leaf = user->leaf->spec,
        .at = is_by_user ? NULL : queue->spec,
        .partition = app->am_limit_partition,
        .place = setting ? YS_KEY_WHOLE : YS_KEY_OF_QUEUE,
        .key = setting ? setting->key : "max-parallel-apps",
        .amounts = {.count = is_by_user ? cluster_user->n_runnable : queue->n_runnable,
                    .most = is_by_user ? cluster_user->max_parallel_apps
                                       : queue->spec->max_parallel_apps},
    };
}

YsVerdict ys_judge_parallel_apps(const YsApp *app)
{
    YsVerdict verdict = ys_judge_parallel(app);
    verdict.passed = app->state != YS_APP_NON_RUNNABLE;
    verdict.amounts.count -= verdict.passed;
    return verdict;
}

static void count_beyond_leaf(YsApp *app, int change)
{
    app->user->in_cluster->n_runnable += change;
    for (YsQueue *queue = app->leaf->parent; queue; queue = queue->parent)
        queue->n_runnable += change;
}

static void let_through(YsApp *app)
{
    app->counts_as_runnable = true;
    app->leaf->n_runnable++;
    count_beyond_leaf(app, 1);
}

/* Makes the attempt runnable, and returns true, or holds it back. */
bool ys_parallel_enter(YsApp *app)
{
    if (has_room(app->user)) {
        let_through(app);
        return true;
    }
    YsVerdict verdict = ys_judge_parallel(app);
    app->counts_as_runnable = false;
    app->state = YS_APP_NON_RUNNABLE;
    app->leaf->n_non_runnable++;
    ys_list_append(&app->leaf->non_runnable, &app->state_link);
    ys_list_append(&app->user->in_cluster->non_runnable, &app->cluster_user_link);
    ys_hold_begin(app, ys_keep_verdict(app->leaf->scheduler, &verdict));
    return false;
}

static void leave_non_runnable(YsApp *app)
{
    app->leaf->n_non_runnable--;
    ys_list_remove(&app->leaf->non_runnable, &app->state_link);
    ys_list_remove(&app->user->in_cluster->non_runnable, &app->cluster_user_link);
    ys_hold_end(app);
}

/* The leaf's part in removing an attempt, which comes before its activation. */
void ys_parallel_leave_leaf(YsApp *app)
{
    if (app->state == YS_APP_NON_RUNNABLE)
        leave_non_runnable(app);
    else
        app->leaf->n_runnable--;
}

/* A place in a list of non-runnable attempts. The lists are merged by start time, and among those
 * of one millisecond in the order of a Java PriorityQueue of the lists. */
typedef struct {
    YsLink *head;
    size_t link_offset;
    YsTime start; /* of the head; YS_NEVER for a list that has run out */
} Cursor;

static int compare_cursors(const void *a, const void *b)
{
    return ys_sign_of_difference(((const Cursor *)a)->start, ((const Cursor *)b)->start);
}

static void add_list(YsJavaHeap *lists, YsLink *head, size_t link_offset)
{
    const YsApp *app = ys_link_item(head, link_offset);
    Cursor cursor = {head, link_offset, app ? app->attempt_start : YS_NEVER};
    ys_java_heap_push(lists, &cursor);
}

/* NULL after the last. */
static YsApp *next_oldest(YsJavaHeap *lists)
{
    if (lists->items->len == 0 || !g_array_index(lists->items, Cursor, 0).head)
        return NULL;
    Cursor cursor;
    ys_java_heap_pop(lists, &cursor);
    add_list(lists, cursor.head->next, cursor.link_offset);
    return ys_link_item(cursor.head, cursor.link_offset);
}

/* The lists of the leaves that no full queue is above. */
static void gather_leaves(YsQueue *queue, YsJavaHeap *lists)
{
    if (is_full(queue))
        return;
    if (ys_spec_is_leaf(queue->spec))
        add_list(lists, queue->non_runnable.first, offsetof(YsApp, state_link));
    for (guint i = 0; i < queue->children->len; i++)
        gather_leaves(ys_queue_child(queue, i), lists);
}

/* Returns those that become runnable, up to `most`. An attempt that is in two lists
 * may come up again after it was chosen; it then fails, and runs without ever counting as runnable.
 */
static GPtrArray *choose(YsJavaHeap *lists, const YsQueue *queue, const YsClusterUser *cluster_user,
                         guint most)
{
    GPtrArray *chosen = g_ptr_array_new();
    const YsApp *previous = NULL;
    YsTime last_chosen = -1;
    for (YsApp *app = next_oldest(lists); app; previous = app, app = next_oldest(lists)) {
        bool is_shut = (!queue || is_full(queue)) && (!cluster_user || is_user_full(cluster_user));
        if (is_shut && app->attempt_start > last_chosen)
            break;
        if (app == previous)
            continue;
        app->counts_as_runnable = has_room(app->user);
        if (!app->counts_as_runnable)
            continue;
        let_through(app);
        last_chosen = app->attempt_start;
        g_ptr_array_add(chosen, app);
        if (chosen->len == most)
            break;
    }
    return chosen;
}

/* Makes the oldest attempts runnable, below `queue` and of `cluster_user`; either may be NULL.
 * After one attempt has gone, Hadoop takes at most as many as there are lists. */
static void promote(YsQueue *queue, YsClusterUser *cluster_user, bool is_unbounded)
{
    g_auto(YsJavaHeap) heap = ys_java_heap_new(sizeof(Cursor), compare_cursors);
    YsJavaHeap *lists = &heap;
    if (queue)
        gather_leaves(queue, lists);
    if (cluster_user)
        add_list(lists, cluster_user->non_runnable.first, offsetof(YsApp, cluster_user_link));
    g_autoptr(GPtrArray) chosen =
        choose(lists, queue, cluster_user, is_unbounded ? G_MAXUINT : lists->items->len);
    for (guint i = 0; i < chosen->len; i++) {
        leave_non_runnable(chosen->pdata[i]);
        ys_activation_enter(chosen->pdata[i]);
    }
}

/* The rest of removing an attempt: it frees its place. Only a queue or a user that was just at its
 * limit can have kept others back. */
void ys_parallel_release(YsApp *app)
{
    if (!app->counts_as_runnable)
        return;
    count_beyond_leaf(app, -1);
    YsQueue *highest = NULL;
    for (YsQueue *queue = app->leaf; queue; queue = queue->parent)
        if (queue->n_runnable + 1 == queue->spec->max_parallel_apps)
            highest = queue;
    YsClusterUser *cluster_user = app->user->in_cluster;
    bool frees_user = cluster_user->n_runnable + 1 == cluster_user->max_parallel_apps;
    if (highest || frees_user)
        promote(highest, frees_user ? cluster_user : NULL, false);
}

static void follow_user_limit(void *identity, void *data, void *config)
{
    YsClusterUser *user = data;
    user->max_parallel_apps =
        ys_config_user_max_parallel(config, ((const YsUser *)identity)->name, &user->setting);
}

/* Any limit may have been raised. */
void ys_parallel_follow_refresh(YsScheduler *scheduler)
{
    g_hash_table_foreach(scheduler->users, follow_user_limit, ys_unconst(scheduler->config));
    promote(scheduler->root, NULL, true);
}
