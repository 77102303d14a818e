/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/preemption/ideal.h"

#include "model/java_heap.h"

/* A child that would take more. */
typedef struct {
    YsClaim *claim;
    double served; /* its ideal over its guarantee */
    int32_t priority;
} Taker;

/* One parent's ideal on its way to the children. */
typedef struct {
    const YsScheduler *scheduler;
    YsResource whole;
    YsResource left;
    YsResource left_after_first_offer; /* Hadoop gives this to the children without a guarantee */
    bool has_offered;
    bool is_even;
    YsJavaHeap takers;
} Sharing;

/* The sums over all takers, which weigh each one's offer. */
typedef struct {
    YsResource guarantee;
    float absolute;
    bool one_lacks[2]; /* a taker has a share of the partition, but none of this resource */
    guint count;
} Weights;

static int compare(const Sharing *sharing, YsResource a, YsResource b)
{
    return ys_compare(&sharing->scheduler->calculator, sharing->whole, a, b);
}

static YsResource lesser(const Sharing *sharing, YsResource a, YsResource b)
{
    return compare(sharing, a, b) <= 0 ? a : b;
}

static YsResource greater(const Sharing *sharing, YsResource a, YsResource b)
{
    return compare(sharing, a, b) >= 0 ? a : b;
}

static bool is_some(const Sharing *sharing, YsResource amount)
{
    return compare(sharing, amount, YS_NOTHING) > 0;
}

/* Priorities count only between two that are on the same side of their guarantees. */
static int compare_takers(const void *a, const void *b)
{
    const Taker *first = a;
    const Taker *second = b;
    if (first->priority != second->priority && (first->served < 1) == (second->served < 1))
        return first->priority > second->priority ? -1 : 1;
    return first->served < second->served ? -1 : first->served > second->served;
}

static void add_taker(Sharing *sharing, YsClaim *claim)
{
    Taker taker = {claim, INT32_MAX,
                   claim->share->goes_by_priority ? claim->share->queue->spec->priority : 0};
    if (is_some(sharing, claim->guarantee))
        taker.served = (double)ys_divide(&sharing->scheduler->calculator, sharing->whole,
                                         claim->ideal, claim->guarantee);
    ys_java_heap_push(&sharing->takers, &taker);
}

/* A child keeps what it uses, up to its guarantee and what cannot be taken from it. */
static void seat(Sharing *sharing, YsClaim *claim)
{
    YsResource used = claim->share->used;
    claim->ideal = compare(sharing, used, claim->guarantee) > 0
                       ? ys_plus(ys_each_least(claim->guarantee, used), claim->fixed)
                       : used;
    sharing->left = ys_minus(sharing->left, claim->ideal);
    if (compare(sharing, claim->ideal, ys_plus(used, claim->demand)) < 0)
        add_taker(sharing, claim);
}

static Weights weigh_takers(const GArray *takers)
{
    Weights weights = {.count = takers->len};
    for (guint i = 0; i < takers->len; i++) {
        const YsClaim *claim = g_array_index(takers, Taker, i).claim;
        weights.guarantee = ys_plus(weights.guarantee, claim->guarantee);
        weights.absolute += claim->share->absolute;
        weights.one_lacks[0] |= claim->guarantee.memory == 0 && claim->share->absolute != 0;
        weights.one_lacks[1] |= claim->guarantee.vcores == 0 && claim->share->absolute != 0;
    }
    return weights;
}

/* The taker's part of one resource: 0 for memory, 1 for vcores. */
static double part_of(const Sharing *sharing, const Weights *weights, const YsClaim *claim,
                      int resource)
{
    int64_t own = resource == 0 ? claim->guarantee.memory : claim->guarantee.vcores;
    int64_t all = resource == 0 ? weights->guarantee.memory : weights->guarantee.vcores;
    bool fills_gaps = sharing->scheduler->version->shares_unguaranteed_resources;
    if (!sharing->is_even && fills_gaps && all != 0 && weights->one_lacks[resource])
        return (double)(claim->share->absolute / weights->absolute);
    if (sharing->is_even || (fills_gaps && (all == 0 || weights->absolute == 0)))
        return (double)(1 / (float)weights->count);
    return (double)ys_part_ratio(own, all);
}

static YsResource size_offer(const Sharing *sharing, const Weights *weights, const YsClaim *claim,
                             YsResource pot)
{
    double memory = (double)pot.memory * part_of(sharing, weights, claim, 0);
    if (!sharing->scheduler->calculator.is_dominant)
        return ys_memory_only(ys_java_long(memory + 0.5));
    return (YsResource){
        .memory = ys_java_long(ceil(memory)),
        .vcores = ys_java_long(ceil((double)pot.vcores * part_of(sharing, weights, claim, 1)))};
}

/* No more than it wants or may hold; a leaf, no more than it is guaranteed or has already. */
static YsResource accepted_of(const Sharing *sharing, const YsClaim *claim, YsResource offer)
{
    YsResource used = claim->share->used;
    bool is_gross = sharing->scheduler->config->preemption.counts_reserved_as_demand;
    YsResource wanted =
        ys_minus(ys_plus(used, is_gross ? claim->demand : claim->net_demand), claim->ideal);
    YsResource room = ys_each_most(ys_minus(claim->most, claim->ideal), YS_NOTHING);
    YsResource taken = ys_each_least(room, lesser(sharing, offer, wanted));
    if (claim->share->queue->children->len == 0) {
        YsResource entitled = ys_minus(greater(sharing, used, claim->guarantee), claim->ideal);
        taken = lesser(sharing, taken, greater(sharing, entitled, YS_NOTHING));
    }
    return ys_each_least(ys_each_most(taken, YS_NOTHING), offer);
}

static void offer_to(Sharing *sharing, YsClaim *claim, YsResource offer)
{
    YsResource taken = accepted_of(sharing, claim, ys_each_least(offer, sharing->left));
    claim->ideal = ys_plus(claim->ideal, taken);
    if (is_some(sharing, taken))
        add_taker(sharing, claim);
    if (!sharing->has_offered)
        sharing->left_after_first_offer = ys_minus(sharing->left, taken);
    sharing->has_offered = true;
    sharing->left = ys_each_most(ys_minus(sharing->left, taken), YS_NOTHING);
}

static void take_least_served(YsJavaHeap *takers, GArray *least)
{
    g_array_set_size(least, 0);
    Taker taker;
    do {
        ys_java_heap_pop(takers, &taker);
        g_array_append_val(least, taker);
    } while (takers->items->len > 0 && compare_takers(&taker, takers->items->data) >= 0);
}

static void serve_takers(Sharing *sharing)
{
    g_autoptr(GArray) least = g_array_new(FALSE, FALSE, sizeof(Taker));
    sharing->left_after_first_offer = sharing->left;
    while (sharing->takers.items->len > 0 && is_some(sharing, sharing->left)) {
        Weights weights = weigh_takers(sharing->takers.items);
        YsResource pot = sharing->left;
        take_least_served(&sharing->takers, least);
        for (guint i = 0;
             i < least->len && !ys_fits(&sharing->scheduler->calculator, sharing->left, YS_NOTHING);
             i++) {
            YsClaim *claim = g_array_index(least, Taker, i).claim;
            offer_to(sharing, claim, size_offer(sharing, &weights, claim, pot));
        }
    }
    g_array_set_size(sharing->takers.items, 0);
}

static YsClaim *child_claim(YsClaim *claims, const YsQueue *parent, guint index)
{
    return &claims[ys_queue_child(parent, index)->spec->index];
}

/* Serves the children with a guarantee, or with `is_even` those without. */
static void serve_children(Sharing *sharing, YsClaim *claims, const YsQueue *parent)
{
    for (guint i = 0; i < parent->children->len; i++) {
        YsClaim *claim = child_claim(claims, parent, i);
        if (is_some(sharing, claim->guarantee) != sharing->is_even)
            seat(sharing, claim);
    }
    serve_takers(sharing);
}

static float scale_to_budget(const Sharing *sharing, YsClaim *claims, const YsQueue *parent,
                             YsResource budget)
{
    YsResource excess = YS_NOTHING;
    for (guint i = 0; i < parent->children->len; i++) {
        const YsClaim *claim = child_claim(claims, parent, i);
        if (compare(sharing, claim->share->used, claim->ideal) > 0)
            excess = ys_plus(excess, ys_minus(claim->share->used, claim->ideal));
    }
    return compare(sharing, excess, budget) > 0
               ? ys_divide(&sharing->scheduler->calculator, sharing->whole, budget, excess)
               : 1;
}

static YsResource debt_of(const Sharing *sharing, const YsClaim *claim, float scale)
{
    YsResource used = claim->share->used;
    YsResource kept = greater(
        sharing, lesser(sharing, ys_plus(used, claim->demand), claim->guarantee), claim->ideal);
    return compare(sharing, used, kept) > 0 ? ys_times(ys_minus(used, kept), (double)scale)
                                            : YS_NOTHING;
}

void ys_share_out_ideal(YsClaim *claims, const YsClaim *parent, YsResource budget)
{
    const YsQueue *queue = parent->share->queue;
    Sharing sharing = {.scheduler = queue->scheduler,
                       .whole = parent->ideal,
                       .left = parent->ideal,
                       .takers = ys_java_heap_new(sizeof(Taker), compare_takers)};
    serve_children(&sharing, claims, queue);
    sharing.left = sharing.left_after_first_offer;
    sharing.is_even = true;
    if (is_some(&sharing, sharing.left))
        serve_children(&sharing, claims, queue);
    ys_java_heap_clear(&sharing.takers);

    float scale = scale_to_budget(&sharing, claims, queue, budget);
    for (guint i = 0; i < queue->children->len; i++) {
        YsClaim *claim = child_claim(claims, queue, i);
        claim->debt = debt_of(&sharing, claim, scale);
        if (claim->has_debtor && !claim->share->is_leaf)
            ys_share_out_ideal(claims, claim, budget);
    }
}
