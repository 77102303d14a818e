/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/queues/capacity.h"

static YsShare *child_share(const YsShare *parent, guint index)
{
    return &ys_queue_child(parent->queue, index)->shares[parent->partition];
}

static YsResource partition_total(const YsShare *share)
{
    return share->queue->scheduler->partitions[share->partition].total;
}

void ys_capacity_fill_root(YsQueue *root)
{
    for (int i = 0; i < root->scheduler->config->n_partitions; i++) {
        YsShare *share = &root->shares[i];
        if (ys_share_terms(share)->is_configured)
            share->min = share->max = partition_total(share);
    }
}

/* A created queue that states no weight has weight 1. */
static float weight_of(const YsShare *share)
{
    float weight = ys_share_terms(share)->capacity.weight;
    return weight == YS_NO_WEIGHT && share->queue->spec->is_flexible ? 1 : weight;
}

static void weigh_children(const YsShare *parent)
{
    guint n_children = parent->queue->children->len;
    float sum = 0;
    for (guint i = 0; i < n_children; i++)
        sum += MAX(0, weight_of(child_share(parent, i)));
    for (guint i = 0; i < n_children && sum > 1e-6F; i++)
        child_share(parent, i)->weight_fraction = weight_of(child_share(parent, i)) / sum;
}

static void take_fractions(YsShare *share)
{
    float fraction = MAX(share->fraction, share->weight_fraction);
    if (fraction > 0)
        share->absolute = fraction * share->parent->absolute;
    if (share->max_fraction > 0)
        share->absolute_max = share->max_fraction * share->parent->absolute_max;
}

static void size_by_fractions(YsShare *share)
{
    share->min = ys_times(partition_total(share), (double)share->absolute);
    share->max = ys_times(partition_total(share), (double)share->absolute_max);
}

static float fraction_of(const YsScheduler *scheduler, YsResource base, YsResource part,
                         YsResource whole)
{
    float fraction = ys_divide(&scheduler->calculator, base, part, whole);
    return isinf(fraction) ? 0 : fraction;
}

/* Queues that are given amounts still need fractions, for their order and application limits. */
static void derive_fractions(YsShare *share, YsResource base)
{
    const YsScheduler *scheduler = share->queue->scheduler;
    const YsShare *parent = share->parent;
    share->fraction = fraction_of(scheduler, base, share->min, parent->min);
    share->max_fraction = fraction_of(scheduler, base, share->max, parent->max);
    share->absolute = share->fraction * parent->absolute;
    share->absolute_max = share->max_fraction * parent->absolute_max;
}

static YsResource sum_of_amounts(const YsShare *parent)
{
    YsResource sum = YS_NOTHING;
    for (guint i = 0; i < parent->queue->children->len; i++)
        sum = ys_plus(sum, ys_share_terms(child_share(parent, i))->capacity.amount);
    return sum;
}

static int64_t shrink(int64_t amount, int64_t available, int64_t asked)
{
    if (asked == 0)
        return amount;
    return ys_java_long((double)((float)amount * ((float)available / (float)asked)));
}

/* If the parent has less than its children's amounts add up to, they all shrink in proportion. */
static YsResource granted_amount(const YsShare *share, YsResource asked)
{
    const YsShare *parent = share->parent;
    YsResource amount = ys_share_terms(share)->capacity.amount;
    bool is_empty_root = !parent->parent && ys_is_nothing(parent->min);
    if (is_empty_root || ys_compare_in_cluster(share->queue->scheduler, parent->min, asked) >= 0)
        return amount;
    return (YsResource){.memory = shrink(amount.memory, parent->min.memory, asked.memory),
                        .vcores = shrink(amount.vcores, parent->min.vcores, asked.vcores)};
}

/* Older versions look one level too high when the parent states no amount. */
static YsResource inherited_maximum(const YsShare *parent)
{
    bool is_current = parent->queue->scheduler->version->queues_compute_own_capacity;
    YsResource stated = ys_share_terms(parent)->maximum.amount;
    if (!is_current && !parent->parent)
        return parent->max;
    if (!ys_is_nothing(stated))
        return stated;
    return is_current ? parent->max : parent->parent->max;
}

static void size_by_amounts(YsShare *share, YsResource asked)
{
    const YsScheduler *scheduler = share->queue->scheduler;
    YsResource stated = ys_share_terms(share)->maximum.amount;
    share->min = granted_amount(share, asked);
    share->max = inherited_maximum(share->parent);
    if (!ys_is_nothing(stated))
        share->max = ys_lesser(&scheduler->calculator, partition_total(share), stated, share->max);
    derive_fractions(share, scheduler->total);
}

static void split_partition(const YsShare *parent)
{
    const YsScheduler *scheduler = parent->queue->scheduler;
    bool sizes_itself = scheduler->version->queues_compute_own_capacity;
    YsResource asked = sum_of_amounts(parent);
    if (parent->has_fractions)
        weigh_children(parent);
    for (guint i = 0; i < parent->queue->children->len; i++) {
        YsShare *child = child_share(parent, i);
        take_fractions(child);
        if (!ys_share_terms(sizes_itself ? child : parent)->is_configured)
            continue;
        if (child->queue->spec->is_absolute)
            size_by_amounts(child, asked);
        else
            size_by_fractions(child);
    }
}

static void split_partition_by_vectors(YsShare *parent)
{
    if (ys_share_terms(parent)->is_configured)
        ys_capacity_split_vectors(parent);
    for (guint i = 0; i < parent->queue->children->len; i++)
        if (ys_share_terms(child_share(parent, i))->is_configured)
            derive_fractions(child_share(parent, i), partition_total(parent));
}

void ys_capacity_split(YsQueue *parent)
{
    const YsConfig *config = parent->scheduler->config;
    for (int i = 0; i < config->n_partitions; i++) {
        if (config->uses_vectors)
            split_partition_by_vectors(&parent->shares[i]);
        else
            split_partition(&parent->shares[i]);
    }
}
