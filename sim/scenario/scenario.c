/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/scenario/scenario.h"

#include "base/text/units.h"
#include "sim/scenario/draft_private.h"
#include "sim/scenario/misspellings.h"
#include "sim/scenario/nodes.h"
#include "sim/scenario/release.h"
#include "sim/scenario/replay/replay.h"

static const YsSetting *get(const YsDraft *draft, YsSection section, int key)
{
    return ys_draft_get_own(draft,
                            &(YsOwnKey){section, NULL, key, ys_section_key_info(section, key)});
}

static bool read_number(const YsDraft *draft, YsSection section, int key, double *value,
                        GError **error)
{
    return ys_field_read(ys_section_key_info(section, key), get(draft, section, key), value, error);
}

const YsVersion *ys_scenario_version(const YsDraft *draft, YsFindings *findings, GError **error)
{
    const YsSetting *setting = get(draft, YS_SECTION_TOP, YS_TOP_HADOOP);
    return setting ? ys_release_find(setting->value, setting->origin, findings, error)
                   : ys_version_default();
}

/* The caller frees the list. */
static YsStreamSpec *list_streams(const YsDraft *draft)
{
    const GArray *members = draft->rosters[YS_SECTION_STREAM].members;
    g_autofree const YsSetting **table = ys_draft_tabulate(draft, YS_SECTION_STREAM);
    YsStreamSpec *streams = g_new(YsStreamSpec, members->len);
    for (size_t i = 0; i < members->len; i++) {
        const YsMember *member = &g_array_index(members, YsMember, i);
        streams[i] = (YsStreamSpec){
            .name = member->name, .origin = member->origin, .is_fixed = member->is_fixed};
        for (size_t key = 0; key < YS_N_STREAM_KEYS; key++)
            streams[i].values[key] = table[i * YS_N_STREAM_KEYS + key];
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
    g_autofree YsStreamSpec *streams = list_streams(draft);
    YsWorkloadSpec spec = {
        .traces = (YsTrace *const *)scenario->traces->pdata,
        .n_traces = scenario->traces->len,
        .streams = streams,
        .n_streams = draft->rosters[YS_SECTION_STREAM].members->len,
        .load = load,
        .length = (YsTime)length,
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
    const YsSetting *setting = get(scenario->draft, YS_SECTION_RUN, YS_RUN_WARMUP);
    g_autofree char *end = ys_format_time(scenario->period_end);
    return ys_fail(error, setting->origin,
                   "%s of %s leaves nothing to count, since submissions end at %s. Shorten it, or "
                   "set a greater run.length",
                   setting->key, setting->value, end);
}

static void warn_of_ignored_edits(const YsScenario *scenario, YsFindings *findings)
{
    const YsDraft *draft = scenario->draft;
    for (guint i = 0; i < draft->edited->len; i++) {
        const YsSetting *setting = ys_settings_get(draft->settings, draft->edited->pdata[i]);
        if (!setting || ys_config_reads(scenario->config, setting->key))
            continue;
        YsFinding finding = {.id = "ignored-key",
                             .severity = YS_SEVERITY_WARNING,
                             .key = setting->key,
                             .origin = setting->origin};
        ys_findings_addf(findings, finding,
                         "it is ignored with this configuration under Hadoop %s, so setting it "
                         "changes nothing",
                         scenario->version->name);
    }
}

static YsScenario *build(const YsDraft *draft, bool may_be_refused, YsFindings *findings,
                         GError **error)
{
    g_autoptr(YsScenario) scenario = g_new0(YsScenario, 1);
    scenario->draft = ys_draft_copy(draft);
    scenario->has_nodes = draft->has_nodes;
    scenario->version = ys_scenario_version(draft, findings, error);
    if (!scenario->version || !ys_nodes_read(scenario->draft, &scenario->cluster, error) ||
        !read_workload(scenario, findings, error) || !read_period(scenario, error))
        return NULL;
    scenario->config = (may_be_refused ? ys_config_read : ys_config_new)(
        scenario->draft->settings, scenario->version, scenario->cluster, findings, error);
    if (!scenario->config)
        return NULL;
    if (findings) {
        warn_of_ignored_edits(scenario, findings);
        ys_warn_of_small_nodes(scenario->draft, scenario->config, findings);
        ys_warn_of_misspellings(scenario, findings);
    }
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
    if (scenario->config)
        ys_config_free(scenario->config);
    ys_workload_free(scenario->workload);
    if (scenario->traces)
        g_ptr_array_unref(ys_unconst(scenario->traces));
    g_free(ys_unconst(scenario->cluster.groups));
    ys_draft_free(scenario->draft);
    g_free(scenario);
}
