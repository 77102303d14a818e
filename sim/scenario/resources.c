/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which custom resources a scenario has: those that nodes or requests use, which must be declared,
 * and as many of the other declared ones as there is room for. */
#include "sim/scenario/draft_private.h"
#include "sim/scenario/scenario.h"

/* --- What is declared --- */

static bool is_from_yarn_site(const YsSetting *setting)
{
    g_autofree char *name = g_path_get_basename(setting->origin.file ? setting->origin.file : "");
    return strstr(name, "yarn-site") != NULL;
}

/* NULL if there is none that counts. */
static const YsSetting *find_declaration(const YsDraft *draft, YsFindings *findings)
{
    const YsSetting *setting = ys_settings_get_site(draft->settings, YS_RESOURCE_TYPES_KEY);
    if (!setting || !is_from_yarn_site(setting))
        return setting;
    ys_findings_addf(findings,
                     ys_warning_about("not-modelled", setting, "Move it to resource-types.xml"),
                     "a custom resource that yarn-site.xml declares is not counted");
    return NULL;
}

/* --- What is used --- */

typedef struct {
    const YsDraft *draft;
    GStrv declared;
    YsResourceUses used;
    bool leaves_out_gpus; /* of nodes */
    YsFindings *findings;
} Census;

static bool is_declared(const Census *census, const char *name)
{
    return g_strv_contains((const char *const *)census->declared, name);
}

static bool is_used(const Census *census, const char *name)
{
    for (int i = 0; i < census->used.count; i++)
        if (g_str_equal(census->used.uses[i].name, name))
            return true;
    return false;
}

static bool count_traces(Census *census, GError **error)
{
    for (guint i = 0; i < census->draft->traces->len; i++) {
        const YsResourceUses *own = ys_trace_resources(census->draft->traces->pdata[i]);
        for (int j = 0; j < own->count; j++)
            if (ys_resource_uses_add(&census->used, own->uses[j], error) < 0)
                return false;
    }
    return true;
}

/* A list of nodes may tell their GPUs although YARN knows nothing of them. To declare them would
 * then only make Hadoop refuse the default calculator. */
static bool are_gpus_idle(const Census *census)
{
    const YsSetting *calculator =
        ys_settings_get(census->draft->settings, YS_CAPACITY_PREFIX "resource-calculator");
    return !is_declared(census, YS_GPU) && !is_used(census, YS_GPU) &&
           !(calculator && strstr(calculator->value, "DominantResourceCalculator"));
}

static void leave_out_gpus(Census *census, const YsSetting *setting)
{
    if (!census->leaves_out_gpus)
        ys_findings_addf(census->findings,
                         ys_warning_about("idle-key", setting,
                                          "To schedule them, use DominantResourceCalculator"),
                         "the nodes' GPUs are left out, since nothing asks for them and this "
                         "calculator counts only memory");
    census->leaves_out_gpus = true;
}

static bool count_section(Census *census, YsSection section, GError **error)
{
    const YsDraft *draft = census->draft;
    g_autoptr(GPtrArray) settings = ys_settings_list(draft->settings, ys_section_prefix(section));
    for (guint i = 0; i < settings->len; i++) {
        const YsSetting *setting = settings->pdata[i];
        const char *name = NULL;
        const YsResourceKey *key = ys_resource_keys_find(draft->resource_keys, setting->key, &name);
        if (!key || setting->layer != YS_LAYER_OWN || g_str_equal(setting->value, "0"))
            continue;
        YsResourceUse use = {key->resource, setting->origin, name == key->info.alias};
        if (use.declares && section == YS_SECTION_NODES && are_gpus_idle(census))
            leave_out_gpus(census, setting);
        else if (ys_resource_uses_add(&census->used, use, error) < 0)
            return false;
    }
    return true;
}

/* Adds what `gpus` declares, and fails on any other resource that is used but not declared. */
static bool complete_declaration(YsScenario *scenario, Census *census, const YsSetting *declaration,
                                 GError **error)
{
    for (int i = 0; i < census->used.count; i++) {
        const YsResourceUse *use = &census->used.uses[i];
        if (is_declared(census, use->name))
            continue;
        if (!use->declares)
            return ys_refuse_undeclared(use->name, use->origin, error);
        g_autofree char *value = declaration ? g_strconcat(use->name, ",", declaration->value, NULL)
                                             : g_strdup(use->name);
        ys_draft_override(scenario->draft, YS_RESOURCE_TYPES_KEY, value, use->origin);
        g_strfreev(scenario->declared);
        census->declared = scenario->declared = ys_declared_resources(value);
    }
    return true;
}

/* They keep the order of their declaration. */
static YsCustomResources choose(const Census *census, const YsSetting *declaration)
{
    YsCustomResources chosen = {0};
    int room = YS_MAX_CUSTOM_RESOURCES - census->used.count;
    for (char **name = census->declared; *name; name++) {
        if (is_used(census, *name) || room-- > 0)
            chosen.names[chosen.count++] = *name;
        else
            ys_findings_addf(census->findings, ys_warning_about("not-modelled", declaration, NULL),
                             "%.80s is left out, since no node or request has any, and at most %d "
                             "custom resources are counted",
                             *name, YS_MAX_CUSTOM_RESOURCES);
    }
    return chosen;
}

/* --- The amounts --- */

static const YsResourceKey *find_key(const YsScenario *scenario, int custom, YsHolder holder)
{
    const GPtrArray *keys = scenario->draft->resource_keys;
    for (guint i = holder; i < keys->len; i += YS_N_HOLDERS) {
        const YsResourceKey *key = keys->pdata[i];
        if (g_str_equal(key->resource, scenario->cluster.resources.names[custom]))
            return key;
    }
    return NULL;
}

/* The setting of the group or the stream for the custom resource with this index, or NULL. */
static const YsSetting *find_amount(const YsScenario *scenario, const char *member, int custom,
                                    YsHolder holder)
{
    const YsResourceKey *key = find_key(scenario, custom, holder);
    YsSection section = holder == YS_HELD_BY_NODE ? YS_SECTION_NODES : YS_SECTION_STREAM;
    return key ? ys_draft_get_own(scenario->draft, &(YsOwnKey){section, ys_unconst(member),
                                                               YS_RESOURCE_KEY, &key->info})
               : NULL;
}

static bool read_nodes(YsScenario *scenario, int custom, GError **error)
{
    YsNodeGroup *groups = ys_unconst(scenario->cluster.groups);
    for (unsigned i = 0; i < scenario->cluster.n_groups; i++) {
        const YsSetting *setting = find_amount(scenario, groups[i].name, custom, YS_HELD_BY_NODE);
        double amount = 0;
        if (setting && !ys_field_read(&find_key(scenario, custom, YS_HELD_BY_NODE)->info, setting,
                                      &amount, error))
            return false;
        groups[i].size.value[YS_FIRST_CUSTOM + custom] = (int64_t)amount;
    }
    return true;
}

bool ys_resources_read(YsScenario *scenario, YsFindings *findings, GError **error)
{
    const YsSetting *declaration = find_declaration(scenario->draft, findings);
    scenario->declared = ys_declared_resources(declaration ? declaration->value : "");
    Census census = {scenario->draft, scenario->declared, .findings = findings};
    if (!count_traces(&census, error) || !count_section(&census, YS_SECTION_STREAM, error) ||
        !count_section(&census, YS_SECTION_NODES, error) ||
        !complete_declaration(scenario, &census, declaration, error))
        return false;
    scenario->cluster.resources = choose(&census, declaration);
    for (int i = 0; i < scenario->cluster.resources.count; i++)
        if (!read_nodes(scenario, i, error))
            return false;
    return true;
}

void ys_resources_find_keys(const YsScenario *scenario, YsStreamSpec *stream)
{
    for (int i = 0; i < scenario->cluster.resources.count; i++) {
        stream->values[YS_FIELD_AM_CUSTOM + i] =
            find_amount(scenario, stream->name, i, YS_HELD_BY_AM);
        stream->values[YS_FIELD_TASK_CUSTOM + i] =
            find_amount(scenario, stream->name, i, YS_HELD_BY_TASK);
    }
}
