/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys that apply to the whole cluster. It matters which file each is taken from: the scheduler
 * sees capacity-scheduler.xml laid over yarn-site.xml, and the rest of the ResourceManager sees
 * yarn-site.xml alone. */
#include "model/config/internal.h"

#define AM_LABELS "yarn.resourcemanager.node-labels.am."
#define PER_HEARTBEAT YS_CAPACITY_PREFIX "per-node-heartbeat."
#define PARALLEL "max-parallel-apps"

/* EMR adds a key of its own to every version, and gives its core nodes the label itself. So nodes
 * without that label are a description that leaves it out, not a cluster that lacks it. */
static const char *read_emr_am_label(YsReader *reader, const YsConfig *config)
{
    YsValue value = ys_read_site(reader, "yarn.node-labels.am.default-node-label-expression");
    if (!value.text)
        return NULL;
    g_autofree char *label = g_strstrip(g_strdup(value.text));
    if (!*label)
        return NULL;
    if (config->partitions[ys_config_partition(config, label)].exists)
        return ys_reader_keep(reader, label);
    g_autofree char *fix = g_strdup_printf(
        "If the cluster has such nodes, give them the label, as in --nodes 2x16g/8@%s", label);
    if (config->cluster.n_groups > 0)
        ys_findings_addf(reader->findings, ys_warning_about("not-modelled", value.setting, fix),
                         "EMR confines ApplicationMasters to the label %s, but no node that is "
                         "described has it; they are simulated without that restriction",
                         label);
    return NULL;
}

/* Labels are off by default in Hadoop. But whoever describes labelled nodes and leaves the key
 * unset has plainly just left out yarn-site.xml. */
static void read_label_keys(YsReader *reader, YsConfig *config)
{
    bool has_labelled_nodes = false;
    for (int i = 1; i < config->n_partitions; i++)
        has_labelled_nodes |= config->partitions[i].exists;
    YsValue enabled = ys_read_site(reader, "yarn.node-labels.enabled");
    config->labels_enabled = ys_value_bool(enabled, !enabled.text && has_labelled_nodes);
    if (has_labelled_nodes && !config->labels_enabled)
        ys_refuse(reader, enabled.setting, "Set it to true, or describe nodes without labels",
                  "nodes cannot have labels while this is off");
    if (config->version->has_am_label_keys) {
        config->am_label = ys_read_site(reader, AM_LABELS "default-node-label-expression").text;
        config->ams_may_borrow =
            ys_value_bool(ys_read_site(reader, AM_LABELS "allow-non-exclusive-allocation"), false);
    }
    if (!config->am_label)
        config->am_label = read_emr_am_label(reader, config);
}

/* No request names a node or a rack, so every assignment is off-switch and both limits count it. */
static void read_max_assignments(YsReader *reader, YsConfig *config)
{
    static const char *const OFF_SWITCH = PER_HEARTBEAT "maximum-offswitch-assignments";
    static const char *const ANY = PER_HEARTBEAT "maximum-container-assignments";
    static const char *const MULTIPLE = PER_HEARTBEAT "multiple-assignments-enabled";
    int32_t off_switch = ys_value_int(reader, ys_read_key(reader, OFF_SWITCH), 1);
    int32_t any = ys_value_int(reader, ys_read_key(reader, ANY), 100);
    if (!ys_value_bool(ys_read_key(reader, MULTIPLE), true)) {
        config->max_assignments = 1;
        config->max_assignments_key = MULTIPLE;
        return;
    }
    /* No node has room for more, and a proposal that fails its last check is repeated this often.
     */
    const int32_t most = 100000;
    bool is_any_less = any != -1 && any < off_switch;
    config->max_assignments = CLAMP(is_any_less ? any : off_switch, 1, most);
    config->max_assignments_key = is_any_less ? ANY : OFF_SWITCH;
}

static void read_heartbeat_keys(YsReader *reader, YsConfig *config)
{
    const YsTime longest = 3600 * YS_SECOND;
    YsValue interval =
        ys_read_site(reader, "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms");
    config->heartbeat_interval = ys_value_long(reader, interval, YS_SECOND);
    if (config->heartbeat_interval <= 0 || config->heartbeat_interval > longest)
        ys_refuse(reader, interval.setting, "Give milliseconds from 1 to 3600000, usually 1000",
                  "no node stays alive with that interval");
    read_max_assignments(reader, config);
    config->continues_looking =
        ys_value_bool(ys_read(reader, NULL, "reservations-continue-look-all-nodes"), true);
    config->keeps_user_metrics = ys_value_bool(ys_read(reader, NULL, "user-metrics.enable"), false);
}

static int32_t user_max_parallel(YsReader *reader, const char *scope, const YsSetting **setting)
{
    YsValue own = ys_read(reader, scope, PARALLEL);
    YsValue value = ys_value_or(own, ys_read(reader, "user", PARALLEL));
    *setting = value.setting;
    return own.text ? ys_value_plain_int(reader, value, INT32_MAX)
                    : ys_value_int(reader, value, INT32_MAX);
}

int32_t ys_config_user_max_parallel(const YsConfig *config, const char *user,
                                    const YsSetting **setting)
{
    *setting = NULL;
    if (!config->limits_parallel_apps_of_users)
        return INT32_MAX;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(64);
    YsReader reader = {
        .settings = config->settings, .version = config->version, .strings = strings};
    g_autofree char *scope = g_strconcat("user.", user, NULL);
    return user_max_parallel(&reader, scope, setting);
}

/* Hadoop reads these when their user first submits, and exits then if one is malformed. */
static void check_user_max_parallel(YsReader *reader, YsConfig *config)
{
    g_autoptr(GPtrArray) keys = ys_settings_list(reader->settings, YS_CAPACITY_PREFIX "user.");
    for (guint i = 0; i < keys->len; i++) {
        const char *key = ((const YsSetting *)keys->pdata[i])->key;
        if (!g_str_has_suffix(key, "." PARALLEL))
            continue;
        ys_value_int(reader, ys_read_key(reader, key), 0);
        config->limits_parallel_apps_of_users = true;
    }
}

/* --- All of them --- */

void ys_read_cluster_keys(YsReader *reader, YsConfig *config)
{
    ys_read_resource_keys(reader, config);
    read_label_keys(reader, config);
    read_heartbeat_keys(reader, config);
    ys_read_preemption_keys(reader, &config->preemption);
    config->acls_enabled = ys_value_bool(ys_read_site(reader, "yarn.acl.enable"), false);
    config->max_priority =
        ys_value_int(reader, ys_read_site(reader, "yarn.cluster.max-application-priority"), 0);
    config->system_max_apps =
        ys_value_int(reader, ys_read(reader, NULL, "maximum-applications"), 10000);
    config->global_queue_max_apps =
        ys_value_int(reader, ys_read(reader, NULL, "global-queue-max-application"), -1);
    config->uses_vectors = config->version->has_capacity_vectors &&
                           !ys_value_bool(ys_read(reader, NULL, "legacy-queue-mode.enabled"), true);
    if (config->version->has_max_parallel_apps)
        check_user_max_parallel(reader, config);
}
