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

static float read_float(YsReader *reader, const char *key, float fallback)
{
    return ys_value_float(reader, ys_read_key(reader, key), fallback);
}

static bool read_conservative_drf(YsReader *reader, const char *key, bool fallback)
{
    return reader->version->has_conservative_drf_keys
               ? ys_value_bool(ys_read_key(reader, key), fallback)
               : fallback;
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

/* The word may be in any case, but not have spaces around it. */
static bool read_order_policy(YsReader *reader)
{
    YsValue value = ys_read_key(reader, YS_WITHIN_QUEUE_PREFIX "preemption-order-policy");
    if (!value.text || g_ascii_strcasecmp(value.text, "userlimit_first") == 0)
        return false;
    if (g_ascii_strcasecmp(value.text, "priority_first") == 0)
        return true;
    ys_refuse(reader, value.setting, "Write userlimit_first or priority_first, without spaces",
              "it knows no such order of preemption");
    return false;
}

/* Hadoop refuses a bad value even while preemption within queues is off. */
static void read_within_queue(YsReader *reader, YsWithinQueueSpec *spec)
{
    spec->is_enabled = read_switch(reader, YS_WITHIN_QUEUE_PREFIX "enabled");
    spec->puts_priority_first = read_order_policy(reader);
    spec->needs_every_resource =
        read_conservative_drf(reader, YS_WITHIN_QUEUE_PREFIX "conservative-drf", true);
    spec->minimum_threshold = read_float(reader, YS_WITHIN_QUEUE_PREFIX "minimum-threshold", 0.5F);
    spec->max_allowable_limit =
        read_float(reader, YS_WITHIN_QUEUE_PREFIX "max-allowable-limit", 0.2F);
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
    spec->needs_every_resource =
        read_conservative_drf(reader, YS_PREEMPTION_PREFIX "conservative-drf", false);
    spec->counts_reserved_as_demand = read_switch(
        reader, YS_PREEMPTION_PREFIX "additional_res_balance_based_on_reserved_containers");
    spec->total_per_round =
        read_float(reader, YS_PREEMPTION_PREFIX "total_preemption_per_round", 0.1F);
    spec->ignored_excess =
        read_double(reader, YS_PREEMPTION_PREFIX "max_ignored_over_capacity", 0.1);
    spec->natural_termination_factor =
        read_double(reader, YS_PREEMPTION_PREFIX "natural_termination_factor", 0.2);
    read_within_queue(reader, &spec->within);
}
