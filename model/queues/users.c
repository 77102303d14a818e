/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hadoop's record of each user in a leaf, its UsersManager: applications, usage, and who is active.
 * An active user is one who asks for containers; the user limit is shared among those. */
#include "model/shortcuts/shortcuts.h"

/* ---- Records ---- */

static YsClusterUser *cluster_user(YsScheduler *scheduler, const YsUser *identity)
{
    YsClusterUser *user = g_hash_table_lookup(scheduler->users, identity);
    if (!user) {
        user = g_new0(YsClusterUser, 1);
        user->max_parallel_apps =
            ys_config_user_max_parallel(scheduler->config, identity->name, &user->setting);
        g_hash_table_insert(scheduler->users, ys_unconst(identity), user);
    }
    return user;
}

static float weight_of(const YsLeafUser *user)
{
    GHashTable *weights = user->leaf->spec->user_weights;
    const YsUserWeight *weight =
        weights ? g_hash_table_lookup(weights, user->identity->name) : NULL;
    return weight ? weight->weight : 1;
}

static void follow_weight(G_GNUC_UNUSED void *identity, void *data, G_GNUC_UNUSED void *nothing)
{
    YsLeafUser *user = data;
    user->weight = weight_of(user);
    user->leaf->n_weighted_active_users += user->is_in_active_set && user->weight != 1;
}

/* After a refresh. */
void ys_users_follow_weights(YsQueue *leaf)
{
    leaf->n_weighted_active_users = 0;
    if (leaf->users)
        g_hash_table_foreach(leaf->users, follow_weight, NULL);
    leaf->usage_version++;
}

/* Makes it if need be. Whether Hadoop has a record of the user is another matter: `is_known`. */
YsLeafUser *ys_leaf_user(YsQueue *leaf, const YsUser *identity)
{
    if (!leaf->users)
        leaf->users = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    YsLeafUser *user = g_hash_table_lookup(leaf->users, identity);
    if (user)
        return user;

    user = g_malloc0(sizeof *user +
                     (size_t)leaf->scheduler->config->n_partitions * sizeof(YsUserPartition));
    user->leaf = leaf;
    user->identity = identity;
    user->in_cluster = cluster_user(leaf->scheduler, identity);
    user->weight = weight_of(user);
    g_hash_table_insert(leaf->users, ys_unconst(identity), user);
    return user;
}

static void set_member(YsUserSet *set, YsLink *link, bool is_member)
{
    (is_member ? ys_list_append : ys_list_remove)(&set->list, link);
    set->count += is_member ? 1 : -1;
    set->most = MAX(set->most, set->count);
}

void ys_user_make_known(YsLeafUser *user)
{
    if (G_LIKELY(user->is_known))
        return;
    user->is_known = true;
    set_member(&user->leaf->known_users, &user->known_link, true);
    YS_ANNOUNCE(user->leaf->scheduler, YS_USERS_CHANGED, .queue = user->leaf);
}

static bool has_only_pending_apps(const YsLeafUser *user)
{
    return user->n_pending > 0 && user->n_active <= 0;
}

void ys_user_count_apps(YsLeafUser *user, int more_pending, int more_active)
{
    user->leaf->n_pending_users -= has_only_pending_apps(user);
    user->n_pending += more_pending;
    user->n_active += more_active;
    user->leaf->n_pending_users += has_only_pending_apps(user);
}

static void set_in_active_set(YsLeafUser *user, bool is_in)
{
    user->is_in_active_set = is_in;
    set_member(&user->leaf->active_users, &user->active_link, is_in);
    if (user->weight != 1)
        user->leaf->n_weighted_active_users += is_in ? 1 : -1;
}

/* What the user held stays in the leaf's sums, since nothing takes it out. */
static void forget(YsLeafUser *user)
{
    YsQueue *leaf = user->leaf;
    if (user->is_in_active_set) {
        YS_ANNOUNCE(leaf->scheduler, YS_FORGETTING_USER, .queue = leaf);
        set_in_active_set(user, false);
    }
    ys_user_count_apps(user, -user->n_pending, -user->n_active);
    user->is_known = false;
    set_member(&leaf->known_users, &user->known_link, false);
    leaf->has_forgotten_users |= user->n_runnable > 0;
    for (int i = 0; leaf->has_forgotten_users && i < leaf->scheduler->config->n_partitions; i++) {
        user->partitions[i].used = user->partitions[i].am_used = YS_NOTHING;
        user->partitions[i].ratio = 0;
    }
    YS_ANNOUNCE(leaf->scheduler, YS_USERS_CHANGED, .queue = leaf);
}

/* A user without applications is forgotten. Hadoop counts down even for a non-runnable attempt,
 * which it never counted up. So it can reach 0, and forget a user, usage and all, who still has
 * applications in the leaf. */
void ys_user_remove_attempt(YsLeafUser *user, YsAppState state)
{
    bool was_active = state == YS_APP_ACTIVE;
    user->n_runnable -= state != YS_APP_NON_RUNNABLE;
    ys_user_count_apps(user, was_active ? 0 : -1, was_active ? -1 : 0);
    if (user->n_pending + user->n_active == 0)
        forget(user);
}

/* ---- Usage ---- */

static float ratio_of_partition(const YsLeafUser *user, int partition)
{
    const YsScheduler *scheduler = user->leaf->scheduler;
    return ys_ratio(&scheduler->calculator, user->partitions[partition].used,
                    scheduler->partitions[partition].total);
}

/* The leaf's `used_ratio` moves by the change in the user's own ratio, in float32. */
void ys_user_charge(YsLeafUser *user, int partition, YsResource change)
{
    YsQueuePartition *leaf = &user->leaf->partitions[partition];
    YsUserPartition *own = &user->partitions[partition];
    ys_user_make_known(user);
    own->used = ys_plus(own->used, change);
    if (user->is_in_active_set)
        leaf->active_users_used = ys_plus(leaf->active_users_used, change);
    user->leaf->usage_version++;
    float ratio = ratio_of_partition(user, partition);
    leaf->used_ratio += ratio - own->ratio;
    own->ratio = ratio;
}

/* Float sums depend on their order, which is that of a Java hash table of the users' names. */
static YsSorted in_hash_order(const YsUserSet *set, size_t link_offset)
{
    YsSorted sorted = {0};
    unsigned table_size = ys_java_table_size(set->most);
    for (YsLink *link = set->list.first; link; link = link->next) {
        YsLeafUser *user = ys_link_item(link, link_offset);
        if (user->name_hash == 0)
            user->name_hash = ys_java_string_hash(user->identity->name);
        YsRank rank = {ys_java_bucket(user->name_hash, table_size), (uint64_t)sorted.length, 0};
        ys_sorted_insert(&sorted, &rank, user);
    }
    return sorted;
}

/* Sums each `used_ratio` afresh, as is needed when the partitions have changed in size. */
void ys_sum_used_ratios(YsQueue *leaf)
{
    const YsScheduler *scheduler = leaf->scheduler;
    YsSorted users = in_hash_order(&leaf->known_users, offsetof(YsLeafUser, known_link));
    for (int i = 0; i < scheduler->n_existing; i++) {
        YsQueuePartition *qp = &leaf->partitions[scheduler->existing[i]];
        qp->used_ratio = 0;
        for (int k = 0; k < users.length; k++) {
            YsLeafUser *user = users.entries[k].item;
            user->partitions[qp->partition].ratio = ratio_of_partition(user, qp->partition);
            qp->used_ratio += user->partitions[qp->partition].ratio;
        }
    }
    ys_sorted_clear(&users);
}

/* ---- Active users ---- */

static void set_active(YsLeafUser *user, bool is_active)
{
    YsQueue *leaf = user->leaf;
    YsScheduler *scheduler = leaf->scheduler;
    leaf->n_active_users += is_active ? 1 : -1;
    leaf->usage_version++;
    YS_ANNOUNCE(scheduler, YS_USERS_CHANGED, .queue = leaf);
    if (user->is_in_active_set == is_active)
        return;
    set_in_active_set(user, is_active);
    for (int i = 0; i < scheduler->n_existing; i++) {
        YsResource *sum = &leaf->partitions[scheduler->existing[i]].active_users_used;
        YsResource used = user->partitions[scheduler->existing[i]].used;
        *sum = is_active ? ys_plus(*sum, used) : ys_minus(*sum, used);
    }
}

/* A request has risen from nothing. That counts only if the user has an active application at this
 * moment: so an AM that is asked for while it is pending never makes its user active. */
void ys_app_start_requesting(YsApp *app)
{
    YsLeafUser *user = app->user;
    if (app->is_requesting || (user->is_known && user->n_active <= 0))
        return;
    app->is_requesting = true;
    if (user->n_requesting_apps++ == 0) {
        ys_user_make_known(user);
        set_active(user, true);
    }
}

void ys_app_stop_requesting(YsApp *app)
{
    if (!app->is_requesting)
        return;
    app->is_requesting = false;
    if (--app->user->n_requesting_apps == 0)
        set_active(app->user, false);
}

/* ---- Weights ---- */

static float sum_weights(const YsUserSet *set, size_t link_offset)
{
    YsSorted users = in_hash_order(set, link_offset);
    float sum = 0;
    for (int i = 0; i < users.length; i++)
        sum += ((const YsLeafUser *)users.entries[i].item)->weight;
    ys_sorted_clear(&users);
    return sum;
}

float ys_active_users_weight(const YsQueue *leaf)
{
    return leaf->n_weighted_active_users == 0
               ? (float)leaf->active_users.count
               : sum_weights(&leaf->active_users, offsetof(YsLeafUser, active_link));
}

float ys_known_users_weight(const YsQueue *leaf)
{
    return leaf->spec->user_weights
               ? sum_weights(&leaf->known_users, offsetof(YsLeafUser, known_link))
               : (float)leaf->known_users.count;
}
