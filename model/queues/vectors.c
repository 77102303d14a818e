/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Capacity vectors, which Hadoop uses outside the legacy queue mode. For each resource in turn, a
 * parent serves the amounts first, the percentages from what those leave, and the weights from the
 * rest. */
#include "model/rules.h"

/* One resource of one parent while it is being shared out. */
typedef struct {
    YsQueuePartition *parent;
    int resource;
    double total; /* of the partition */
    double whole; /* the parent's capacity */
    double most;  /* the parent's maximum */
    double left;
    double left_for_unit; /* what was left when this unit's turn began */
    double sums[YS_N_UNITS];
} Serving;

static const YsVectorEntry *entry_of(const Serving *serving, const YsQueuePartition *child)
{
    const YsCapacityValue *capacity = &ys_spec_on_partition(child)->capacity;
    return capacity->has_vector ? &capacity->vector[serving->resource] : NULL;
}

static void add_up_entries(Serving *serving)
{
    for (guint i = 0; i < serving->parent->queue->children->len; i++) {
        const YsVectorEntry *entry = entry_of(serving, ys_child_on_partition(serving->parent, i));
        if (entry)
            serving->sums[entry->unit] +=
                entry->unit == YS_UNIT_AMOUNT ? floor(entry->value) : entry->value;
    }
}

/* Amounts that add up to more than the parent has shrink in proportion. */
static double amount_factor(const Serving *serving)
{
    const YsQueuePartition *parent = serving->parent;
    double sum = serving->sums[YS_UNIT_AMOUNT];
    bool has_vector = !parent->parent || ys_spec_on_partition(parent)->capacity.has_vector;
    if (sum == 0 || !has_vector || parent->queue->spec->kind == YS_QUEUE_MANAGED_PARENT)
        return 1;
    return (double)((float)MIN(serving->whole, sum) / (float)sum);
}

/* What an entry comes to. Hadoop goes by way of fractions of the partition, and the roundings show:
 * amounts and percentages go down, and weights to the nearest. */
static double claim(const Serving *serving, const YsVectorEntry *entry)
{
    double still_there = serving->left_for_unit / serving->whole;
    if (entry->unit == YS_UNIT_AMOUNT)
        return floor(amount_factor(serving) * still_there * entry->value);
    double of_total = serving->whole / serving->total * still_there;
    if (entry->unit == YS_UNIT_PERCENT)
        return floor(serving->total * (of_total * entry->value / 100));
    double share = entry->value / serving->sums[YS_UNIT_WEIGHT];
    double amount = share == 1 ? serving->left_for_unit : serving->total * (of_total * share);
    return (double)ys_java_long(floor(amount + 0.5));
}

/* A maximum of 0, or above the parent's, is the parent's. */
static double maximum_of(const Serving *serving, const YsQueuePartition *child)
{
    const YsVectorEntry *entry = &ys_spec_on_partition(child)->maximum.vector[serving->resource];
    double most = entry->value;
    if (entry->unit == YS_UNIT_PERCENT)
        most = serving->total * (serving->most / serving->total * entry->value / 100);
    most = floor(most);
    return most == 0 || most > serving->most ? serving->most : most;
}

/* A child gets its claim, up to its maximum and what is left. One without memory gets nothing else,
 * and a managed leaf all or nothing. */
static void serve(Serving *serving, YsQueuePartition *child, const YsVectorEntry *entry)
{
    double most = maximum_of(serving, child);
    double amount =
        serving->resource != YS_MEMORY && child->min.memory == 0 ? 0 : claim(serving, entry);
    if (amount > most)
        amount = most;
    if (amount > serving->left)
        amount = child->queue->spec->kind == YS_QUEUE_MANAGED_LEAF ? 0 : serving->left;
    child->min.value[serving->resource] = ys_java_long(amount);
    child->max.value[serving->resource] = ys_java_long(most);
    serving->left -= amount;
}

static void share_out(YsQueuePartition *parent, int resource)
{
    YsResource total = ys_partition_total(parent);
    Serving serving = {
        .parent = parent,
        .resource = resource,
        .total = (double)total.value[resource],
        .whole = (double)parent->min.value[resource],
        .most = (double)parent->max.value[resource],
    };
    serving.left = serving.whole;
    add_up_entries(&serving);
    for (YsUnit unit = 0; unit < YS_N_UNITS; unit++) {
        serving.left_for_unit = serving.left;
        for (guint i = 0; i < parent->queue->children->len; i++) {
            const YsVectorEntry *entry = entry_of(&serving, ys_child_on_partition(parent, i));
            if (entry && entry->unit == unit)
                serve(&serving, ys_child_on_partition(parent, i), entry);
        }
    }
}

/* Sets `min` and `max` of the children on one partition. */
void ys_capacity_split_vectors(YsQueuePartition *parent)
{
    for (int i = 0; i < ys_count_resources(&parent->queue->scheduler->calculator); i++)
        share_out(parent, i);
}
