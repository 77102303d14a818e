/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/allocation/user_limit.h"

#include "model/queues/app_limits.h"
#include "model/queues/tenants.h"

static YsResource total_of(const YsShare *leaf)
{
    return leaf->queue->scheduler->partitions[leaf->partition].total;
}

static YsResource guarantee_of(const YsShare *leaf)
{
    const YsCalculator *calculator = &leaf->queue->scheduler->calculator;
    return ys_greater(calculator, total_of(leaf), leaf->min, calculator->step);
}

static YsResource as_calculated(const YsCalculator *calculator, int64_t memory, int64_t vcores)
{
    return calculator->is_dominant ? (YsResource){.memory = memory, .vcores = vcores}
                                   : ys_memory_only(memory);
}

/* An even share of what the asking users hold, plus one container. */
static YsResource even_share(const YsShare *leaf)
{
    const YsCalculator *calculator = &leaf->queue->scheduler->calculator;
    float weight = ys_tenants_asking_weight(leaf->queue);
    if (weight == 0)
        return YS_NOTHING;
    YsResource used = ys_plus(leaf->asking_used, calculator->step);
    return as_calculated(calculator, ys_java_ceil((float)used.memory / weight),
                         ys_java_ceil((float)used.vcores / weight));
}

static YsResource percent_of(const YsShare *leaf, YsResource whole)
{
    YsResource hundredfold = ys_times(whole, (double)leaf->queue->spec->user_limit_percent);
    return as_calculated(&leaf->queue->scheduler->calculator, (hundredfold.memory + 99) / 100,
                         (hundredfold.vcores + 99) / 100);
}

/* minimum-user-limit-percent of the queue's capacity, or of what it uses once that is more. */
static YsResource least_share(const YsShare *leaf)
{
    const YsCalculator *calculator = &leaf->queue->scheduler->calculator;
    YsResource consumed = ys_scale(calculator, total_of(leaf), (double)leaf->used_ratio);
    if (ys_compare(calculator, total_of(leaf), consumed, leaf->user_limit_basis.guarantee) < 0)
        return leaf->user_limit_basis.least_share;
    return percent_of(leaf, ys_plus(consumed, calculator->step));
}

/* user-limit-factor times the queue's capacity. */
static YsResource cap_of(const YsShare *leaf, YsResource guarantee)
{
    const YsScheduler *scheduler = leaf->queue->scheduler;
    if (ys_has_unlimited_users(leaf->queue) ||
        (scheduler->version->has_unlimited_user_factor && ys_is_nothing(leaf->min)))
        return ys_round_down(&scheduler->calculator, leaf->max);
    return ys_times(guarantee, (double)leaf->queue->spec->user_limit_factor);
}

void ys_user_limit_rebase(YsShare *leaf)
{
    YsResource guarantee = guarantee_of(leaf);
    leaf->user_limit_basis =
        (YsUserLimitBasis){guarantee, percent_of(leaf, guarantee), cap_of(leaf, guarantee)};
}

/* The user limit, before weights: the larger share, up to the cap. */
static YsResource unweighted_limit(const YsShare *leaf, YsMode mode)
{
    const YsCalculator *calculator = &leaf->queue->scheduler->calculator;
    const YsUserLimitBasis *basis = &leaf->user_limit_basis;
    YsResource total = total_of(leaf);
    YsResource cap = mode == YS_BORROWING ? total : basis->cap;
    /* With Hadoop's defaults, the shares never come below the cap. */
    if (!calculator->is_dominant && cap.memory > 0 && basis->least_share.memory >= cap.memory)
        return ys_round_up(calculator, cap);
    YsResource share = ys_greater(calculator, total, even_share(leaf), least_share(leaf));
    return ys_round_up(calculator, ys_lesser(calculator, total, share, cap));
}

static YsResource weighted(const YsTenant *tenant, YsResource limit)
{
    if (tenant->weight == 1)
        return limit;
    return ys_round_down(&tenant->leaf->scheduler->calculator,
                         ys_times(limit, (double)tenant->weight));
}

static void pin(YsShare *leaf, YsMode mode)
{
    YsRememberedLimit *remembered = &leaf->user_limits[mode];
    if (remembered->is_computed || remembered->version != leaf->queue->usage_version)
        return;
    remembered->limit = unweighted_limit(leaf, mode);
    remembered->is_computed = true;
}

YsResource ys_user_limit(YsShare *leaf, YsMode mode, const YsTenant *tenant)
{
    ys_user_limit_look_up(leaf, mode);
    pin(leaf, mode);
    return weighted(tenant, leaf->user_limits[mode].limit);
}

void ys_user_limits_pin(YsQueue *leaf)
{
    const YsScheduler *scheduler = leaf->scheduler;
    for (int i = 0; i < scheduler->n_existing; i++)
        for (YsMode mode = 0; mode < YS_N_MODES; mode++)
            pin(&leaf->shares[scheduler->existing[i]], mode);
}

YsVerdict ys_judge_user_limit(const YsShare *leaf, const YsTenant *tenant, YsResource size)
{
    const YsCalculator *calculator = &leaf->queue->scheduler->calculator;
    const YsRememberedLimit *remembered = &leaf->user_limits[YS_OWN];
    bool is_fresh = remembered->is_computed && remembered->version == leaf->queue->usage_version;
    YsResource unweighted = is_fresh ? remembered->limit : unweighted_limit(leaf, YS_OWN);
    bool is_capped =
        ys_is_nothing(ys_minus(unweighted, ys_round_up(calculator, leaf->user_limit_basis.cap)));
    YsResource limit = weighted(tenant, unweighted);
    YsResource used = tenant->shares[leaf->partition].used;
    return (YsVerdict){
        .limit = YS_LIMIT_USER,
        .passed =
            tenant->is_known && ys_compare_in_cluster(leaf->queue->scheduler, used, limit) <= 0,
        .leaf = leaf->queue->spec,
        .at = leaf->queue->spec,
        .partition = leaf->partition,
        .place = YS_KEY_OF_QUEUE,
        .key = is_capped ? "user-limit-factor" : "minimum-user-limit-percent",
        .amounts = {.used = used, .wanted = size, .allowed = limit},
    };
}
