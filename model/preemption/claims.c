/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/preemption/claims.h"

#include "model/allocation/reservations.h"
#include "model/allocation/user_limit.h"

static YsResource partition_total(const YsShare *share)
{
    return share->queue->scheduler->partitions[share->partition].total;
}

static YsResource guarantee_of(const YsShare *share)
{
    return ys_is_nothing(share->min) ? ys_times(partition_total(share), (double)share->absolute)
                                     : share->min;
}

static YsResource most_of(const YsShare *share)
{
    bool is_shared = share->queue->scheduler->config->partitions[share->partition].is_shared;
    return ys_is_nothing(share->max)
               ? ys_times(partition_total(share), is_shared ? 1 : (double)share->absolute_max)
               : share->max;
}

bool ys_may_have_to_yield(const YsShare *leaf)
{
    const YsScheduler *scheduler = leaf->queue->scheduler;
    if (!leaf->queue->spec->is_preemptable || ys_is_nothing(leaf->used))
        return false;
    YsResource tolerated =
        ys_times(guarantee_of(leaf), 1 + scheduler->config->preemption.ignored_excess);
    return ys_compare_in_cluster(scheduler, leaf->used, tolerated) > 0;
}

static int by_tenant(const void *a, const void *b)
{
    uintptr_t first = (uintptr_t)(*(const YsApp *const *)a)->tenant;
    uintptr_t second = (uintptr_t)(*(const YsApp *const *)b)->tenant;
    return first < second ? -1 : first > second;
}

/* Adds the demand of the user of `apps[0]`, and returns how many of the applications are theirs. */
static int add_user_demand(YsClaim *claim, YsShare *leaf, const YsApp *const *apps, int n_apps)
{
    const YsTenant *tenant = apps[0]->tenant;
    YsResource gross = YS_NOTHING;
    YsResource net = YS_NOTHING;
    int n = 0;
    for (; n < n_apps && apps[n]->tenant == tenant; n++) {
        const YsRequest *request = apps[n]->wants;
        YsResource wanted = {.memory = request->size.memory * request->outstanding,
                             .vcores = request->size.vcores * request->outstanding};
        gross = ys_plus(gross, wanted);
        net = ys_plus(net, ys_each_most(ys_minus(wanted, ys_reserved_on(apps[n], leaf->partition)),
                                        YS_NOTHING));
    }
    YsResource room = ys_each_most(
        ys_minus(ys_user_limit(leaf, YS_OWN, tenant), tenant->shares[leaf->partition].used),
        YS_NOTHING);
    claim->demand = ys_plus(claim->demand, ys_each_least(gross, room));
    claim->net_demand = ys_plus(claim->net_demand, ys_each_least(net, room));
    return n;
}

static void survey_leaf(YsClaim *claim, YsShare *leaf, YsResource excess)
{
    *(leaf->queue->spec->is_preemptable ? &claim->loose : &claim->fixed) = excess;
    claim->has_debtor = ys_may_have_to_yield(leaf);
    int n_apps = leaf->wanting.length;
    if (n_apps == 0)
        return;
    g_autofree const YsApp **apps = g_new(const YsApp *, n_apps);
    for (int i = 0; i < n_apps; i++)
        apps[i] = leaf->wanting.entries[i].item;
    qsort((void *)apps, (size_t)n_apps, sizeof(const YsApp *), by_tenant);
    for (int i = 0; i < n_apps;)
        i += add_user_demand(claim, leaf, apps + i, n_apps - i);
}

static void survey_parent(YsClaim *claims, const YsShare *parent, YsResource excess)
{
    const YsQueue *queue = parent->queue;
    YsClaim *claim = &claims[queue->spec->index];
    YsResource loose_below = YS_NOTHING;
    for (guint i = 0; i < queue->children->len; i++) {
        YsQueue *child = ys_queue_child(queue, i);
        const YsClaim *below = &claims[child->spec->index];
        ys_claims_survey(claims, &child->shares[parent->partition]);
        claim->demand = ys_plus(claim->demand, below->demand);
        claim->net_demand = ys_plus(claim->net_demand, below->net_demand);
        claim->has_debtor |= below->has_debtor;
        loose_below = ys_plus(loose_below, below->loose);
    }
    int order =
        ys_compare(&queue->scheduler->calculator, partition_total(parent), loose_below, excess);
    claim->loose = order <= 0 ? loose_below : excess;
    claim->fixed = order < 0 ? ys_minus(excess, loose_below) : YS_NOTHING;
}

void ys_claims_survey(YsClaim *claims, YsShare *share)
{
    YsClaim *claim = &claims[share->queue->spec->index];
    *claim = (YsClaim){.share = share, .guarantee = guarantee_of(share), .most = most_of(share)};
    YsResource excess = ys_greater(&share->queue->scheduler->calculator, partition_total(share),
                                   ys_minus(share->used, claim->guarantee), YS_NOTHING);
    if (share->is_leaf)
        survey_leaf(claim, share, excess);
    else
        survey_parent(claims, share, excess);
}
