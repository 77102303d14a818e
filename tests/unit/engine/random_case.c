/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tests/unit/engine/random_case.h"

#include <check.h>

#include "model/config/config.h"

#define DOMINANT "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"

typedef struct {
    GRand *random;
    YsDraft *draft;
} Maker;

/* Picks one of the values between the bars; an empty one leaves the key unset. */
static void pick(const Maker *maker, const char *prefix, const char *name, const char *choices)
{
    g_auto(GStrv) values = g_strsplit(*choices ? choices : "|", "|", -1);
    const char *value = values[g_rand_int_range(maker->random, 0, (int)g_strv_length(values))];
    g_autofree char *key = g_strconcat(prefix, name, NULL);
    if (!*value)
        return;
    if (g_str_has_prefix(key, "yarn."))
        ys_draft_put(maker->draft, &(YsSetting){.key = key, .value = value, .layer = YS_LAYER_OWN});
    else
        ck_assert(ys_draft_define(maker->draft, key, value, YS_NOWHERE, NULL));
}

static void add_cluster(const Maker *maker)
{
    const char *prefix = YS_CAPACITY_PREFIX;
    pick(maker, "", "hadoop", "3.1|3.2|3.3|3.4|3.4|3.5");
    pick(maker, "run.", "length", "200");
    pick(maker, "yarn.", "cluster.max-application-priority", "5");
    pick(maker, "yarn.", "resourcemanager.nodemanagers.heartbeat-interval-ms", "||500|3000");
    pick(maker, prefix, "resource-calculator", "|" DOMINANT);
    pick(maker, prefix, "maximum-am-resource-percent", "|0.2|0.5");
    pick(maker, prefix, "reservations-continue-look-all-nodes", "|||false");
    pick(maker, prefix, "per-node-heartbeat.maximum-offswitch-assignments", "||3");
    pick(maker, prefix, "user.max-parallel-apps", "|||4");
    pick(maker, prefix, "root.ordering-policy", "|priority-utilization");
    pick(maker, prefix, "root.queues", "a,team");
    pick(maker, prefix, "root.accessible-node-labels.gpu.capacity", "100");
    pick(maker, prefix, "root.team.queues", "b,c,d");
}

static void add_nodes(const Maker *maker, const char *prefix, const char *label)
{
    pick(maker, prefix, "count", "1|2|3|5");
    pick(maker, prefix, "memory", "6g|8g|12g|16g");
    pick(maker, prefix, "vcores", "4|8|32");
    pick(maker, prefix, "label", label);
}

static void add_queue(const Maker *maker, const char *path, const char *capacity)
{
    g_autofree char *prefix = g_strconcat(YS_CAPACITY_PREFIX, path, ".", NULL);
    pick(maker, prefix, "capacity", capacity);
    pick(maker, prefix, "accessible-node-labels.gpu.capacity", capacity);
    pick(maker, prefix, "maximum-capacity", "||70|90");
    pick(maker, prefix, "priority", "|1");
    pick(maker, prefix, "max-parallel-apps", "||||3");
}

static void add_leaf_and_stream(const Maker *maker, const char *path, const char *capacity)
{
    const char *name = strrchr(path, '.') + 1;
    g_autofree char *prefix = g_strconcat(YS_CAPACITY_PREFIX, path, ".", NULL);
    add_queue(maker, path, capacity);
    pick(maker, prefix, "user-limit-factor", "|2|10");
    pick(maker, prefix, "minimum-user-limit-percent", "|25|50");
    pick(maker, prefix, "ordering-policy", "|fair");
    pick(maker, prefix, "ordering-policy.fair.enable-size-based-weight", "||true");
    pick(maker, prefix, "maximum-application-lifetime", "|||150");
    for (int labelled = 0; labelled < 2; labelled++) {
        g_autofree char *stream = g_strdup_printf("stream.%s%d.", name, labelled);
        pick(maker, stream, "queue", name);
        pick(maker, stream, "label", labelled ? "gpu" : "");
        pick(maker, stream, "users", "ann|ann,bob,cy");
        pick(maker, stream, "rate", "1/min|3/min|6/min");
        pick(maker, stream, "am_memory", "|choice(1g,2g)");
        pick(maker, stream, "tasks", "0|uniform(0,4)|uniform(1,12)");
        pick(maker, stream, "task_memory", "1g|choice(1g,3g)|choice(2g,4g,6g,8g)");
        pick(maker, stream, "task_vcores", "|uniform(1,4)");
        pick(maker, stream, "kind", "||session");
        pick(maker, stream, "duration", "exp(20s)");
        pick(maker, stream, "startup", "|2");
        pick(maker, stream, "priority", "|uniform(0,3)");
        pick(maker, stream, "patience", "|||30");
    }
}

static void add_preemption(const Maker *maker)
{
    pick(maker, "yarn.", "resourcemanager.scheduler.monitor.enable", "true");
    pick(maker, YS_PREEMPTION_PREFIX, "total_preemption_per_round", "|0.5|1");
    pick(maker, YS_PREEMPTION_PREFIX, "max_wait_before_kill", "|0|3000");
    pick(maker, YS_PREEMPTION_PREFIX, "natural_termination_factor", "|1");
}

/* Any group of nodes may lack GPUs, so that a partition or the whole cluster may have none. */
static void add_gpus(const Maker *maker)
{
    pick(maker, YS_CAPACITY_PREFIX, "resource-calculator", DOMINANT);
    pick(maker, "nodes.plain.", "gpus", "0|0|1|2");
    pick(maker, "nodes.gpu.", "gpus", "0|2|4|8");
    pick(maker, "nodes.passing.", "gpus", "0|4");
    for (const char *leaf = "abcd"; *leaf; leaf++) {
        for (int labelled = 0; labelled < 2; labelled++) {
            g_autofree char *stream = g_strdup_printf("stream.%c%d.", *leaf, labelled);
            pick(maker, stream, "task_gpus", "|1|uniform(0,2)");
            pick(maker, stream, "am_gpus", "|||choice(0,1)");
        }
    }
}

YsScenario *ys_random_scenario(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(YsDraft) draft = ys_draft_new();
    Maker maker = {random, draft};
    add_cluster(&maker);
    add_nodes(&maker, "nodes.plain.", "");
    add_nodes(&maker, "nodes.gpu.", "gpu");
    pick(&maker, "nodes.gpu.", "exclusive", "|false");
    add_nodes(&maker, "nodes.passing.", "");
    pick(&maker, "nodes.passing.", "join", "|40");
    pick(&maker, "nodes.passing.", "leave", "|130");
    add_queue(&maker, "root.team", "60");
    add_leaf_and_stream(&maker, "root.a", "40");
    add_leaf_and_stream(&maker, "root.team.b", "50");
    add_leaf_and_stream(&maker, "root.team.c", "30");
    add_leaf_and_stream(&maker, "root.team.d", "20");
    if (seed % 4 == 0)
        add_preemption(&maker);
    if (seed % 3 == 0)
        add_gpus(&maker);
    g_autoptr(GError) error = NULL;
    YsScenario *scenario = ys_scenario_new(draft, NULL, &error);
    ck_assert_msg(scenario, "seed %u: %s", seed, error ? error->message : "");
    return scenario;
}
