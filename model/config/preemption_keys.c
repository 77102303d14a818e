/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys of the preemption monitor. */
#include "model/config/internal.h"

#define MONITOR "yarn.resourcemanager.scheduler.monitor."
#define POLICY                                                                                     \
    "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity."                              \
    "ProportionalCapacityPreemptionPolicy"

/* Preemption is the work of a SchedulingMonitor, and is the only one by default. */
static bool runs_the_policy(YsReader *reader)
{
    if (!ys_value_bool(ys_read_site(reader, MONITOR "enable"), false))
        return false;
    YsValue value = ys_read_site(reader, MONITOR "policies");
    if (!value.text)
        return true;
    g_auto(GStrv) policies = ys_split_trimmed(value.text, ",");
    for (char **policy = policies; *policy; policy++)
        if (!ys_is_known_class(reader, (YsValue){*policy, value.setting}, POLICY))
            ys_warn_not_modelled(reader, value.setting,
                                 "a monitor other than ProportionalCapacityPreemptionPolicy",
                                 "no other is run");
    return g_strv_contains((const char *const *)policies, POLICY);
}

/* Hadoop reads these as doubles. A float would round the amount to preempt differently. */
static double read_double(YsReader *reader, const char *key, double fallback)
{
    YsValue value = ys_read_key(reader, key);
    unsigned n_refusals = reader->n_refusals;
    ys_value_float(reader, value, 0);
    return value.text && reader->n_refusals == n_refusals ? g_ascii_strtod(value.text, NULL)
                                                          : fallback;
}

static bool read_switch(YsReader *reader, const char *key)
{
    return ys_value_bool(ys_read_key(reader, key), false);
}

static void read_times(YsReader *reader, YsPreemptionSpec *spec)
{
    YsValue interval = ys_read_key(reader, YS_PREEMPTION_PREFIX "monitoring_interval");
    YsValue wait = ys_read_key(reader, YS_PREEMPTION_PREFIX "max_wait_before_kill");
    spec->interval = ys_value_long(reader, interval, 3 * YS_SECOND);
    spec->wait_before_kill = ys_value_long(reader, wait, 15 * YS_SECOND);
    if (spec->interval <= 0)
        ys_refuse(reader, interval.setting, "Give milliseconds, usually 3000",
                  "a monitor needs a positive interval");
    /* Far beyond any run, and far below where a time would overflow. */
    const YsTime longest = INT64_C(1) << 42;
    spec->interval = CLAMP(spec->interval, 1, longest);
    spec->wait_before_kill = CLAMP(spec->wait_before_kill, -longest, longest);
}

/* The monitor is started by yarn-site.xml, but each queue looks at the same switch again in the
 * scheduler's view, and the policy takes its keys from there too. */
void ys_read_preemption_keys(YsReader *reader, YsPreemptionSpec *spec)
{
    spec->is_enabled = runs_the_policy(reader);
    if (!spec->is_enabled)
        return;
    read_times(reader, spec);
    spec->spares_all_queues = !read_switch(reader, MONITOR "enable");
    spec->only_observes = read_switch(reader, YS_PREEMPTION_PREFIX "observe_only");
    spec->needs_every_resource = read_switch(reader, YS_PREEMPTION_PREFIX "conservative-drf");
    spec->counts_reserved_as_demand = read_switch(
        reader, YS_PREEMPTION_PREFIX "additional_res_balance_based_on_reserved_containers");
    spec->total_per_round = ys_value_float(
        reader, ys_read_key(reader, YS_PREEMPTION_PREFIX "total_preemption_per_round"), 0.1F);
    spec->ignored_excess =
        read_double(reader, YS_PREEMPTION_PREFIX "max_ignored_over_capacity", 0.1);
    spec->natural_termination_factor =
        read_double(reader, YS_PREEMPTION_PREFIX "natural_termination_factor", 0.2);
}
