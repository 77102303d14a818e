/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order in which preemption within a leaf serves its applications, and that in which they
 * yield. By priority, the one is the reverse of the other.
 *
 * Hadoop's comparison for a fair leaf is no true order: among users who hold the same, A may come
 * before B, B before C and C before A. So the outcome depends on the way of sorting, and this file
 * sorts as Hadoop does: from a hash table through a heap into a red-black tree. */
#include "model/preemption/preemption.h"

/* ---- Comparisons, of pointers to YsAppSnapshot. The one that is served first is the lesser. ----
 */

static const YsApp *app_at(const void *pointer)
{
    return (*(const YsAppSnapshot *const *)pointer)->app;
}

static int by_priority(const void *a, const void *b)
{
    return ys_compare_ranks(ys_fifo_rank(app_at(a)), ys_fifo_rank(app_at(b)));
}

static YsRank fair_rank_of(const YsApp *app)
{
    return app->state == YS_APP_ACTIVE ? app->rank : ys_app_rank(app);
}

/* One user's applications go by the leaf's order. Otherwise the user whose tasks hold less comes
 * first, or if they hold the very same, the older application. */
static int by_fairness(const void *a, const void *b)
{
    const YsAppSnapshot *first = *(const YsAppSnapshot *const *)a;
    const YsAppSnapshot *second = *(const YsAppSnapshot *const *)b;
    if (first->user == second->user)
        return ys_compare_ranks(fair_rank_of(first->app), fair_rank_of(second->app));
    if (ys_is_equal(first->user->used, second->user->used))
        return ys_sign_of_difference(first->app->number, second->app->number);
    const YsScheduler *scheduler = first->app->leaf->scheduler;
    return ys_compare_in_cluster(scheduler, first->user->used, second->user->used) < 0 ? -1 : 1;
}

/* ---- The hash table ---- */

/* It is made to hold the pending applications and one more, and grows for the active ones. */
static unsigned table_size_of(const YsQueue *leaf)
{
    return ys_java_table_size(leaf->n_pending + MAX(leaf->n_active, 1));
}

/* Within a bucket the pending applications come first, and each kind is in the leaf's order. */
static int by_bucket(const void *a, const void *b)
{
    const YsApp *first = app_at(a);
    const YsApp *second = app_at(b);
    unsigned size = table_size_of(first->leaf);
    int order = ys_sign_of_difference(
        ys_java_bucket(ys_attempt_hash(first->number, first->attempt), size),
        ys_java_bucket(ys_attempt_hash(second->number, second->attempt), size));
    if (order != 0)
        return order;
    if (first->state != second->state)
        return first->state == YS_APP_ACTIVE ? 1 : -1;
    return first->state == YS_APP_ACTIVE ? ys_compare_ranks(first->rank, second->rank)
                                         : by_priority(a, b);
}

/* ---- The tree. What yields first is on the left, which is side 0. ---- */

typedef struct Node {
    YsAppSnapshot *app;
    struct Node *below[2];
    bool is_red;
} Node;

static bool is_red(const Node *node)
{
    return node && node->is_red;
}

/* The node's child on `side` takes its place, and is returned. */
static Node *lift(Node *node, int side)
{
    Node *child = node->below[side];
    node->below[side] = child->below[!side];
    child->below[!side] = node;
    return child;
}

/* Mends a red child on `side` that has a red child of its own. Returns the subtree's top. */
static Node *rebalance(Node *node, int side)
{
    Node *child = node->below[side];
    if (!child->is_red || !(is_red(child->below[0]) || is_red(child->below[1])))
        return node;
    node->is_red = true;
    if (is_red(node->below[!side])) {
        child->is_red = node->below[!side]->is_red = false;
        return node;
    }
    if (is_red(child->below[!side]))
        node->below[side] = lift(child, !side);
    node->below[side]->is_red = false;
    return lift(node, side);
}

static Node *insert(Node *top, Node *new)
{
    if (!top)
        return new;
    int side = by_fairness((void *)&top->app, (void *)&new->app) > 0;
    top->below[side] = insert(top->below[side], new);
    return rebalance(top, side);
}

static void list_from_left(const Node *top, GPtrArray *apps)
{
    if (!top)
        return;
    list_from_left(top->below[0], apps);
    g_ptr_array_add(apps, top->app);
    list_from_left(top->below[1], apps);
}

/* ---- The two orders ---- */

static void order_fairly(GPtrArray *served, GPtrArray *yielding)
{
    g_auto(YsJavaHeap) heap = ys_java_heap_new(sizeof(YsAppSnapshot *), by_fairness);
    g_ptr_array_sort(served, by_bucket);
    for (guint i = 0; i < served->len; i++)
        ys_java_heap_push(&heap, (void *)&served->pdata[i]);
    g_autofree Node *nodes = g_new(Node, served->len);
    Node *root = NULL;
    for (guint i = 0; i < served->len; i++) {
        ys_java_heap_pop(&heap, (void *)&served->pdata[i]);
        nodes[i] = (Node){.app = served->pdata[i], .is_red = true};
        root = insert(root, &nodes[i]);
        root->is_red = false;
    }
    list_from_left(root, yielding);
}

/* Sorts `served`, which has a YsAppSnapshot for each of the leaf's applications, and returns the
 * same in the order of yielding. With priority_first, even a fair leaf goes by priority. */
GPtrArray *ys_order_apps(const YsQueue *leaf, GPtrArray *served)
{
    GPtrArray *yielding = g_ptr_array_sized_new(served->len);
    if (leaf->spec->order != YS_ORDER_FIFO && !ys_within_spec(leaf)->puts_priority_first) {
        order_fairly(served, yielding);
        return yielding;
    }
    g_ptr_array_sort(served, by_priority);
    for (guint i = served->len; i > 0; i--)
        g_ptr_array_add(yielding, served->pdata[i - 1]);
    return yielding;
}
