/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How many applications a leaf takes, waiting or running, in all and from one user. */
#include "model/rules.h"

enum {
    USUAL_SYSTEM_MAX_APPS = 10000
};

/* In float32 and truncated: 53% of 10,000 is 5,299. */
static int part_of(int32_t whole, float fraction)
{
    return ys_java_int((float)whole * fraction);
}

/* The leaf's part of `whole` on the partition where its absolute capacity is largest. */
static int by_best_label(const YsQueue *leaf, int32_t whole)
{
    int most = -1;
    for (int i = 0; i < leaf->scheduler->config->n_partitions; i++) {
        int here = part_of(whole, leaf->partitions[i].absolute);
        if (leaf->spec->partition_specs[i].is_configured && here > most)
            most = here;
    }
    return most;
}

/* Older versions set the limit anew for each of the parent's labels, so the last one stands. */
static int last_label_in_hash_order(const YsQueue *parent)
{
    const YsConfig *config = parent->scheduler->config;
    int n_labels = 0;
    for (int i = 0; i < config->n_partitions; i++)
        n_labels += parent->spec->partition_specs[i].is_configured;
    int last = YS_DEFAULT_PARTITION;
    unsigned last_bucket = 0;
    for (int i = 1; i < config->n_partitions; i++) {
        unsigned bucket = ys_java_bucket(ys_java_string_hash(config->partitions[i].label),
                                         ys_java_table_size(n_labels));
        if (parent->spec->partition_specs[i].is_configured && bucket >= last_bucket) {
            last = i;
            last_bucket = bucket;
        }
    }
    return last;
}

/* A managed leaf is sized by its template, even if there was no capacity left to give it. */
static float default_partition_share(const YsQueue *leaf)
{
    const YsQueuePartition *qp = &leaf->partitions[YS_DEFAULT_PARTITION];
    return ys_spec_on_partition(qp)->capacity.fraction * qp->parent->absolute;
}

/* Older versions look at the default partition alone, so a leaf whose capacity is all on a label
 * takes no application. */
static int by_one_partition(const YsQueue *leaf, int32_t system, int32_t global)
{
    if (leaf->spec->kind == YS_QUEUE_PLAN_LEAF)
        return part_of(USUAL_SYSTEM_MAX_APPS, default_partition_share(leaf));
    if (leaf->spec->is_absolute)
        return part_of(global > 0 ? global : system,
                       leaf->partitions[last_label_in_hash_order(leaf->parent)].absolute);
    return global > 0 ? global : part_of(system, default_partition_share(leaf));
}

/* The leaf's own maximum-applications; else global-queue-max-application; else the scheduler's
 * maximum-applications x the leaf's absolute capacity. A leaf with amounts gets its part of the
 * global value. */
int ys_max_apps(const YsQueue *leaf)
{
    const YsConfig *config = leaf->scheduler->config;
    int32_t system = config->system_max_apps;
    int32_t global = config->global_queue_max_apps;
    if (leaf->spec->is_absolute && !config->version->amounts_keep_own_max_apps)
        return by_one_partition(leaf, system, -1);
    if (leaf->spec->max_apps >= 0)
        return leaf->spec->max_apps;
    if (!config->version->max_apps_from_best_label)
        return by_one_partition(leaf, system, global);
    int32_t whole = global > 0 ? MIN(global, system) : system;
    bool has_no_shares_yet = config->uses_vectors && ys_is_nothing(leaf->scheduler->total);
    if (has_no_shares_yet || (global > 0 && !leaf->spec->is_absolute))
        return whole;
    return by_best_label(leaf, whole);
}

/* maximum applications x minimum-user-limit-percent x user-limit-factor, and at most the leaf's. */
int ys_max_apps_per_user(const YsVersion *version, const YsQueueSpec *leaf, int max_apps)
{
    if (ys_has_unlimited_users(version, leaf))
        return max_apps;
    int scaled =
        ys_java_int((float)max_apps * (leaf->user_limit_percent / 100) * leaf->user_limit_factor);
    bool is_uncapped = leaf->kind == YS_QUEUE_PLAN_LEAF && !version->plan_leaf_has_own_max_apps;
    return is_uncapped ? scaled : MIN(max_apps, scaled);
}

const char *ys_max_apps_per_user_key(const YsQueueSpec *leaf)
{
    bool is_by_percent = leaf->user_limit_factor >= 1 && leaf->user_limit_percent < 100;
    return is_by_percent ? "minimum-user-limit-percent" : "user-limit-factor";
}

void ys_app_limits_update(YsQueue *leaf)
{
    leaf->max_apps = ys_max_apps(leaf);
    leaf->max_apps_per_user =
        ys_max_apps_per_user(leaf->scheduler->version, leaf->spec, leaf->max_apps);
}

/* What a leaf has from reading its keys until the capacities are updated, which a refused refresh
 * may never come to. Newer versions know only a number that is stated by then. */
void ys_app_limits_preset(YsQueue *leaf)
{
    const YsConfig *config = leaf->scheduler->config;
    if (!config->version->max_apps_from_best_label)
        ys_app_limits_update(leaf);
    else
        leaf->max_apps = leaf->spec->max_apps >= 0 ? leaf->spec->max_apps
                                                   : MAX(config->global_queue_max_apps, 0);
}
