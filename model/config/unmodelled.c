/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The settings that change a real cluster's scheduling but not ours. Each draws a warning unless it
 * has its harmless value, and a value with which Hadoop would not start is refused. */
#include "model/config/internal.h"

#define ASYNCHRONOUS YS_CAPACITY_PREFIX "schedule-asynchronously.enable"
#define STORE "yarn.scheduler.configuration.store.class"
#define SORTING "multi-node-sorting.policy"
#define ON_HEARTBEATS "containers are assigned on heartbeats, one node at a time"
#define USUAL_PREEMPTION                                                                           \
    "containers are preempted only for guarantees, user limits and application priorities"
#define ANYWHERE "every container may run on any node of its partition"

typedef struct {
    const char *key;
    const char *harmless; /* the value, in any case, that needs no warning; NULL for none */
    const char *what;
    const char *instead;
} Unmodelled;

static const Unmodelled UNMODELLED[] = {
    {ASYNCHRONOUS, "false", "asynchronous scheduling", ON_HEARTBEATS},
    {YS_CAPACITY_PREFIX "multi-node-placement-enabled", "false", "multi-node placement",
     ON_HEARTBEATS},
    {"yarn.resourcemanager.scheduler.class",
     "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler",
     "another scheduler", "the CapacityScheduler is simulated, which this cluster does not run"},
    {YS_CAPACITY_PREFIX "node-locality-delay", "40", "locality", ANYWHERE},
    {YS_CAPACITY_PREFIX "rack-locality-additional-delay", "-1", "locality", ANYWHERE},
    {YS_CAPACITY_PREFIX "rack-locality-full-reset", "true", "locality", ANYWHERE},
    {"yarn.resourcemanager.placement-constraints.handler", "disabled", "a placement constraint",
     ANYWHERE},
    {"yarn.node-labels.exclusive-enforced-partitions", NULL, "an enforced partition",
     "an application's label applies to all its containers"},
    {YS_CAPACITY_PREFIX "workflow-priority-mappings", NULL, "a priority by workflow tag",
     "applications have no tags"},
    {"yarn.resourcemanager.application-tag-based-placement.enable", "false", "placement by tag",
     "applications have no tags"},
    {"yarn.resourcemanager.submission-preprocessor.enabled", "false", "the submission preprocessor",
     "submissions arrive as given"},
    {"yarn.resourcemanager.opportunistic-container-allocation.enabled", "false",
     "opportunistic allocation", "all containers are guaranteed ones"},
    {"yarn.resourcemanager.reservation-system.enable", "false", "the reservation system",
     "a reservable queue has only its default leaf"},
    {"yarn.resourcemanager.nodemanagers.heartbeat-interval-scaling-enable", "false",
     "a varying heartbeat interval", "nodes keep the configured one"},
    {"yarn.authorization-provider", "org.apache.hadoop.yarn.security.ConfiguredYarnAuthorizer",
     "an outside authoriser", "the ACLs in the configuration apply"},
    {STORE, "file", "a configuration store",
     "the XML is simulated, but Hadoop reads that only to fill an empty store, and then goes by "
     "the store (save /ws/v1/cluster/scheduler-conf to get it)"},
    {"yarn.resourcemanager.configuration.provider-class",
     "org.apache.hadoop.yarn.LocalConfigurationProvider", "another source of configuration",
     "these files are simulated, but Hadoop may load others"},
    {"yarn.resourcemanager.application-timeouts.monitor.interval-ms", "3000",
     "another interval between checks of lifetimes", "they are checked every 3 s"},
    {"yarn.resourcemanager.application-master-service.processors", NULL,
     "a processor of the ApplicationMasters' requests", "requests reach the scheduler as given"},
    {"yarn.scheduler.app-placement-allocator.class", NULL, "another choice of nodes", ANYWHERE},
    {"yarn.resourcemanager.nodemanager.minimum.version", "NONE", "turning away older NodeManagers",
     "every node that is described joins"},
};

/* These matter only while preemption is on. */
static const Unmodelled OTHER_PREEMPTION[] = {
    {YS_PREEMPTION_PREFIX "select_based_on_reserved_containers", "false",
     "preemption for reservations", USUAL_PREEMPTION},
    {YS_PREEMPTION_PREFIX "preemption-to-balance-queue-after-satisfied.enabled", "false",
     "preemption beyond the guarantees", USUAL_PREEMPTION},
    {YS_CAPACITY_PREFIX "ordering-policy.priority-utilization.underutilized-preemption.enabled",
     "false", "preemption by queue priority", USUAL_PREEMPTION},
    {YS_CAPACITY_PREFIX "lazy-preemption-enabled", "false", "lazy preemption",
     "a container is killed as soon as its wait is over"},
};

static void warn_if_set(YsReader *reader, const Unmodelled *entry)
{
    YsValue value =
        (ys_key_is_site_only(entry->key) ? ys_read_site : ys_read_key)(reader, entry->key);
    bool is_class = entry->harmless && g_str_has_prefix(entry->harmless, "org.");
    if (!value.text || (is_class && ys_is_known_class(reader, value, entry->harmless)))
        return;
    g_autofree char *text = g_strstrip(g_strdup(value.text));
    if (*text && (!entry->harmless || g_ascii_strcasecmp(text, entry->harmless) != 0))
        ys_warn_not_modelled(reader, value.setting, entry->what, entry->instead);
}

static void check_store(YsReader *reader)
{
    static const char *const STORES[] = {"file", "memory", "leveldb", "zk", "fs", NULL};
    YsValue store = ys_read_site(reader, STORE);
    if (store.text && !g_strv_contains(STORES, store.text))
        ys_refuse(reader, store.setting, "Write file, memory, leveldb, zk or fs",
                  "'%s' is no kind of store", store.text);
}

/* A policy that is named needs a class, even while multi-node placement is off. In the list of
 * names, but nowhere else, the one called "default" has one already. */
static void check_sorting_policies(YsReader *reader, YsValue value, bool is_list)
{
    if (!value.text || !reader->version->has_multi_node_placement)
        return;
    g_auto(GStrv) names = ys_split_trimmed(value.text, ",");
    for (char **name = names; *name; name++) {
        g_autofree char *key = g_strconcat(YS_CAPACITY_PREFIX SORTING ".", *name, ".class", NULL);
        g_autofree char *fix = g_strconcat("Remove this key, or set ", key, NULL);
        if (!ys_read_key(reader, key).text && !(is_list && g_str_equal(*name, "default")))
            ys_refuse(reader, value.setting, fix, "the policy '%s' has no class", *name);
    }
}

/* Keys that change nothing in a simulation, but with which Hadoop may not start. They are not noted
 * as read, so that an edit of one is still told that it changes nothing. */
static void check_unmodelled_keys(YsReader *reader, const YsConfig *config)
{
    GHashTable *read = g_steal_pointer(&reader->read);
    check_store(reader);
    check_sorting_policies(reader, ys_read(reader, NULL, SORTING ".names"), true);
    for (guint i = 0; i < config->queues->len; i++) {
        YsValue own = ys_read(reader, ys_config_queue(config, i)->path, SORTING);
        check_sorting_policies(reader, ys_value_or(own, ys_read(reader, NULL, SORTING)), false);
    }
    YsValue attempts = ys_read_site(reader, "yarn.resourcemanager.am.max-attempts");
    if (ys_value_int(reader, attempts, 2) <= 0)
        ys_refuse(reader, attempts.setting, "Make it at least 1",
                  "an application needs an attempt");
    YsValue expiry = ys_read_site(reader, "yarn.nm.liveness-monitor.expiry-interval-ms");
    if (ys_value_long(reader, expiry, INT64_MAX) < config->heartbeat_interval)
        ys_refuse(reader, expiry.setting, "Give milliseconds, usually 600000",
                  "nodes would expire between two heartbeats");
    reader->read = read;
}

void ys_warn_about_unmodelled(YsReader *reader, const YsConfig *config)
{
    reader->queue = NULL;
    check_unmodelled_keys(reader, config);
    for (size_t i = 0; i < G_N_ELEMENTS(UNMODELLED); i++)
        warn_if_set(reader, &UNMODELLED[i]);
    for (size_t i = 0; config->preemption.is_enabled && i < G_N_ELEMENTS(OTHER_PREEMPTION); i++)
        warn_if_set(reader, &OTHER_PREEMPTION[i]);
    if (reader->version->is_asynchronous_by_default && !ys_read_key(reader, ASYNCHRONOUS).text)
        ys_findings_addf(
            reader->findings,
            (YsFinding){.id = "not-modelled",
                        .severity = YS_SEVERITY_NOTE,
                        .key = ASYNCHRONOUS,
                        .fix = "Set " ASYNCHRONOUS " to false if the cluster should match exactly"},
            "Hadoop %s schedules asynchronously by default, which is not modelled; %s",
            reader->version->name, ON_HEARTBEATS);
}
