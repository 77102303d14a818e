/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds a scenario from a draft: the version, the nodes, the load, the measured period and
 * Hadoop's configuration. This is where the settings' values are first checked. */
#include "sim/scenario/scenario.h"
#include "base/text/suggest.h"
#include "base/text/units.h"
#include "sim/scenario/draft_private.h"

/* --- Nodes --- */

/* Leaves `value` alone if the key is unset and has no default. */
static bool read_node_number(const YsSetting *const *values, int key, int64_t *value,
                             GError **error)
{
    const YsFieldInfo *info = ys_section_key_info(YS_SECTION_NODES, key);
    double number = 0;
    if (!values[key] && !info->fallback)
        return true;
    if (!ys_field_read(info, values[key], &number, error))
        return false;
    *value = (int64_t)number;
    return true;
}

static bool is_valid_label(const char *label)
{
    size_t length = strspn(label, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");
    return g_ascii_isalnum(*label) && label[length] == '\0' && length <= 255;
}

static bool read_partition(YsNodeGroup *group, const YsSetting *const *values, GError **error)
{
    const YsSetting *label = values[YS_NODES_LABEL];
    const YsSetting *exclusive = values[YS_NODES_EXCLUSIVE];
    if (label && !is_valid_label(label->value))
        return ys_fail(error, label->origin,
                       "%s cannot be '%s'. A node has one label: a letter or a digit, then "
                       "letters, digits, '-' and '_'",
                       label->key, label->value);
    if (label)
        group->label = label->value;
    group->exclusive = true;
    return !exclusive || ys_parse_bool(exclusive->key, exclusive->value, exclusive->origin,
                                       &group->exclusive, error);
}

static bool read_group(YsNodeGroup *group, const YsMember *member, const YsSetting *const *values,
                       GError **error)
{
    *group = (YsNodeGroup){.name = member->name,
                           .label = "",
                           .joins_later = values[YS_NODES_JOIN] != NULL,
                           .leave = YS_NEVER};
    if (!values[YS_NODES_MEMORY] || !values[YS_NODES_VCORES])
        return ys_fail(error, member->origin,
                       "the nodes '%s' have no %s. Give each node's memory and vcores",
                       member->name, values[YS_NODES_MEMORY] ? "vcores" : "memory");
    int64_t count = 0;
    if (!read_node_number(values, YS_NODES_COUNT, &count, error) ||
        !read_node_number(values, YS_NODES_MEMORY, &group->size.memory, error) ||
        !read_node_number(values, YS_NODES_VCORES, &group->size.vcores, error) ||
        !read_node_number(values, YS_NODES_JOIN, &group->join, error) ||
        !read_node_number(values, YS_NODES_LEAVE, &group->leave, error))
        return false;
    group->count = (int)count;
    if (group->leave < group->join)
        return ys_fail(error, values[YS_NODES_LEAVE]->origin,
                       "the nodes '%s' leave before they join. Make 'leave' later than 'join'",
                       member->name);
    return read_partition(group, values, error);
}

/* `firsts` maps each label to the first group that has it. */
static bool check_exclusivity(YsNodeGroup *group, GHashTable *firsts, YsOrigin origin,
                              GError **error)
{
    const YsNodeGroup *first = g_hash_table_lookup(firsts, group->label);
    if (!first)
        g_hash_table_insert(firsts, ys_unconst(group->label), group);
    if (!first || !*group->label || first->exclusive == group->exclusive)
        return true;
    return ys_fail(error, origin,
                   "the nodes '%s' and '%s' disagree on whether the label %s is exclusive. Give "
                   "both the same 'exclusive'",
                   first->name, group->name, group->label);
}

bool ys_nodes_read(const YsDraft *draft, YsCluster *cluster, GError **error)
{
    const GArray *members = draft->rosters[YS_SECTION_NODES].members;
    g_autofree const YsSetting **table = ys_draft_tabulate(draft, YS_SECTION_NODES);
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    YsNodeGroup *groups = g_new0(YsNodeGroup, members->len);
    *cluster = (YsCluster){.groups = groups, .n_groups = members->len};
    int total = 0;
    for (size_t i = 0; i < members->len; i++) {
        const YsMember *member = &g_array_index(members, YsMember, i);
        if (!read_group(&groups[i], member, &table[i * YS_N_NODES_KEYS], error) ||
            !check_exclusivity(&groups[i], firsts, member->origin, error))
            return false;
        total += groups[i].count;
        if (total > YS_MAX_NODES)
            return ys_fail(error, member->origin, "there are more than %d nodes in all. Use fewer",
                           YS_MAX_NODES);
    }
    return true;
}

/* --- The load, and the whole --- */

static bool read_number(const YsDraft *draft, YsSection section, int key, double *value,
                        GError **error)
{
    return ys_field_read(ys_section_key_info(section, key), ys_draft_get(draft, section, NULL, key),
                         value, error);
}

const YsVersion *ys_scenario_version(const YsDraft *draft, YsFindings *findings, GError **error)
{
    const YsSetting *setting = ys_draft_get(draft, YS_SECTION_TOP, NULL, YS_TOP_HADOOP);
    return setting ? ys_release_find(setting->value, setting->origin, findings, error)
                   : ys_version_default();
}

static bool read_heartbeats(YsScenario *scenario, GError **error)
{
    static const char *const NAMES[] = {[false] = "periodic", [true] = "on-exit", NULL};
    const YsSetting *setting =
        ys_draft_get(scenario->draft, YS_SECTION_RUN, NULL, YS_RUN_HEARTBEATS);
    int chosen =
        setting ? ys_choose(setting->key, setting->value, NAMES, setting->origin, error) : true;
    scenario->heartbeats_on_exit = chosen == true;
    return chosen >= 0;
}

/* The caller frees the list. */
static YsStreamSpec *list_streams(const YsScenario *scenario)
{
    const YsDraft *draft = scenario->draft;
    const GArray *members = draft->rosters[YS_SECTION_STREAM].members;
    g_autofree const YsSetting **table = ys_draft_tabulate(draft, YS_SECTION_STREAM);
    YsStreamSpec *streams = g_new(YsStreamSpec, members->len);
    for (size_t i = 0; i < members->len; i++) {
        const YsMember *member = &g_array_index(members, YsMember, i);
        streams[i] = (YsStreamSpec){
            .name = member->name, .origin = member->origin, .is_fixed = member->is_fixed};
        for (size_t key = 0; key < YS_N_STREAM_KEYS; key++)
            streams[i].values[key] = table[i * YS_N_STREAM_KEYS + key];
        ys_resources_find_keys(scenario, &streams[i]);
    }
    return streams;
}

static bool read_workload(YsScenario *scenario, YsFindings *findings, GError **error)
{
    const YsDraft *draft = scenario->draft;
    double length = 0;
    double load = 0;
    if (!read_number(draft, YS_SECTION_RUN, YS_RUN_LENGTH, &length, error) ||
        !read_number(draft, YS_SECTION_TOP, YS_TOP_LOAD, &load, error))
        return false;
    scenario->traces = ys_replay_traces(draft, scenario->version, findings, error);
    if (!scenario->traces)
        return false;
    g_autofree YsStreamSpec *streams = list_streams(scenario);
    YsWorkloadSpec spec = {
        .traces = (YsTrace *const *)scenario->traces->pdata,
        .n_traces = scenario->traces->len,
        .streams = streams,
        .n_streams = draft->rosters[YS_SECTION_STREAM].members->len,
        .load = load,
        .length = (YsTime)length,
        .resources = scenario->cluster.resources,
    };
    scenario->length = spec.length;
    scenario->has_load = ys_draft_has_load(draft);
    scenario->workload = ys_workload_new(&spec, findings, error);
    return scenario->workload != NULL;
}

static bool read_period(YsScenario *scenario, GError **error)
{
    double warmup = 0;
    if (!read_number(scenario->draft, YS_SECTION_RUN, YS_RUN_WARMUP, &warmup, error))
        return false;
    scenario->warmup = (YsTime)warmup;
    scenario->period_end =
        scenario->has_load ? ys_workload_end(scenario->workload) : scenario->length;
    /* A trace or a burst may submit at the very end of the period; streams stop before it. */
    if (scenario->warmup <= scenario->period_end &&
        (scenario->warmup != scenario->length || scenario->length != scenario->period_end))
        return true;
    const YsSetting *setting = ys_draft_get(scenario->draft, YS_SECTION_RUN, NULL, YS_RUN_WARMUP);
    g_autofree char *end = ys_format_time(scenario->period_end);
    return ys_fail(error, setting->origin,
                   "%s of %s leaves nothing to count, since submissions end at %s. Shorten it, or "
                   "set a greater run.length",
                   setting->key, setting->value, end);
}

static YsScenario *build(const YsDraft *draft, bool may_be_refused, YsFindings *findings,
                         GError **error)
{
    g_autoptr(YsScenario) scenario = g_new0(YsScenario, 1);
    scenario->draft = ys_draft_copy(draft);
    scenario->has_nodes = draft->has_nodes;
    scenario->version = ys_scenario_version(draft, findings, error);
    if (!scenario->version || !ys_nodes_read(scenario->draft, &scenario->cluster, error) ||
        !ys_resources_read(scenario, findings, error) ||
        !read_workload(scenario, findings, error) || !read_period(scenario, error) ||
        !read_heartbeats(scenario, error))
        return NULL;
    ys_refreshes_read(scenario, findings);
    scenario->config = (may_be_refused ? ys_config_read : ys_config_new)(
        scenario->draft->settings, scenario->version, scenario->cluster, findings, error);
    if (!scenario->config)
        return NULL;
    if (findings)
        ys_warn_of_slips(scenario, findings);
    return g_steal_pointer(&scenario);
}

YsScenario *ys_scenario_new(const YsDraft *draft, YsFindings *findings, GError **error)
{
    return build(draft, false, findings, error);
}

YsScenario *ys_scenario_new_to_check(const YsDraft *draft, YsFindings *findings, GError **error)
{
    return build(draft, true, findings, error);
}

void ys_scenario_free(YsScenario *scenario)
{
    if (!scenario)
        return;
    ys_config_free(scenario->config);
    ys_workload_free(scenario->workload);
    if (scenario->traces)
        g_ptr_array_unref(ys_unconst(scenario->traces));
    g_free(ys_unconst(scenario->cluster.groups));
    g_free(ys_unconst(scenario->cluster.refreshes));
    g_clear_pointer(&scenario->refreshed, g_ptr_array_unref);
    g_strfreev(scenario->declared);
    ys_draft_free(scenario->draft);
    g_free(scenario);
}
