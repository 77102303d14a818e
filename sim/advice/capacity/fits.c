/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How many ApplicationMasters start in each leaf, found by sending bursts to it. */
#include "sim/advice/capacity/capacity.h"
#include "sim/advice/capacity/simulator.h"
#include "sim/advice/probe.h"

YsScenario *ys_sample_scenario(const YsDraft *draft, const char *pairs, uint64_t seed,
                               YsSubmission *submission, GError **error)
{
    g_autoptr(YsDraft) probe =
        ys_probe_draft(draft, pairs ? pairs : "user=someone", 0, false, error);
    YsScenario *scenario = probe ? ys_scenario_new(probe, NULL, error) : NULL;
    if (!scenario)
        return NULL;
    g_autoptr(YsArrivals) arrivals = ys_arrivals_new(scenario->workload, seed, 0);
    YsJob job;
    ys_arrivals_take(arrivals, &job);
    *submission = job.submission;
    return scenario;
}

static int64_t count_starts(YsBurstSimulator *simulator, const YsLeafLimits *leaf, bool is_crowded)
{
    ys_burst_aim(simulator, leaf->spec, NULL);
    if (is_crowded)
        ys_burst_crowd(simulator, leaf->partition_index);
    YsBurstResult stop = ys_burst_fill(simulator);
    ys_cause_free(stop.cause);
    return stop.count;
}

/* Whether siblings agree in all that a burst meets. */
static gboolean are_twins(const void *first, const void *second)
{
    const YsLeafLimits *a = first;
    const YsLeafLimits *b = second;
    const YsQueueSpec *one = a->spec;
    const YsQueueSpec *other = b->spec;
    int partition = a->partition_index;
    return one->parent == other->parent && partition == b->partition_index &&
           a->max_apps == b->max_apps && a->max_apps_per_user == b->max_apps_per_user &&
           ys_is_equal(a->min, b->min) && ys_is_equal(a->max, b->max) &&
           ys_is_equal(a->am_limit, b->am_limit) &&
           ys_is_equal(one->max_allocation, other->max_allocation) &&
           one->partition_specs[partition].am_percent ==
               other->partition_specs[partition].am_percent &&
           one->user_limit_percent == other->user_limit_percent &&
           one->user_limit_factor == other->user_limit_factor &&
           one->max_parallel_apps == other->max_parallel_apps &&
           one->stopped_by == other->stopped_by && one->user_weights == other->user_weights;
}

static guint hash_leaf(const void *data)
{
    const YsLeafLimits *leaf = data;
    return g_direct_hash(leaf->spec->parent) + 31U * (guint)leaf->min.memory +
           961U * (guint)leaf->max_apps;
}

static void fill_partition(const YsConfig *config, int partition, const GArray *leaves,
                           YsSubmission sample, GArray *fits)
{
    sample.label = config->partitions[partition].label;
    sample.am_label = NULL;
    YsConfig unforced = *config; /* each row is about the AMs on its own partition */
    unforced.am_label = NULL;
    g_autoptr(YsBurstSimulator) idle = ys_burst_simulator_new(&unforced, &sample, true);
    g_autoptr(YsBurstSimulator) busy = ys_burst_simulator_new(&unforced, &sample, true);
    g_autoptr(YsBurstSimulator) alone = ys_burst_simulator_new(&unforced, &sample, false);
    /* Large configurations repeat a few kinds of leaf, each of which may start thousands of AMs. */
    g_autoptr(GHashTable) measured = g_hash_table_new(hash_leaf, are_twins);
    for (guint i = 0; i < leaves->len; i++) {
        const YsLeafLimits *leaf = &g_array_index(leaves, YsLeafLimits, i);
        if (leaf->partition_index != partition)
            continue;
        YsFits *own = &g_array_index(fits, YsFits, i);
        const YsFits *twin = g_hash_table_lookup(measured, leaf);
        *own = twin ? *twin
                    : (YsFits){count_starts(idle, leaf, false), count_starts(busy, leaf, true),
                               count_starts(alone, leaf, false)};
        g_hash_table_insert(measured, ys_unconst(leaf), own);
    }
}

GArray *ys_fits_list(const YsScenario *scenario, const GArray *leaves, const YsSubmission *sample)
{
    GArray *fits = g_array_new(FALSE, FALSE, sizeof(YsFits));
    YsFits unknown = {-1, -1, -1};
    while (fits->len < leaves->len)
        g_array_append_val(fits, unknown);
    for (int i = 0; scenario->has_nodes && i < scenario->config->n_partitions; i++)
        fill_partition(scenario->config, i, leaves, *sample, fits);
    return fits;
}
