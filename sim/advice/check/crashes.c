/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The crashes that a run warns of when it meets them, as far as the settings foretell them. */
#include "model/admission/access.h"
#include "sim/advice/check/parts.h"

static void warn(YsFindings *findings, const YsQueueSpec *spec, const YsSetting *setting,
                 const char *what, const char *fix)
{
    YsFinding finding = {.id = "rm-crash",
                         .severity = YS_SEVERITY_WARNING,
                         .queue = spec->path,
                         .key = setting->key,
                         .origin = setting->origin,
                         .fix = fix};
    ys_findings_addf(findings, finding, "the ResourceManager %s", what);
}

static void check_priority_grants(const YsConfig *config, const YsQueueSpec *leaf,
                                  YsFindings *findings)
{
    for (guint i = 0; ys_has_priority_acl(config, leaf) && i < leaf->priority_grants->len; i++) {
        const YsPriorityGrant *grant = &g_array_index(leaf->priority_grants, YsPriorityGrant, i);
        if (!grant->has_default && grant->acl.setting)
            warn(findings, leaf, grant->acl.setting,
                 "throws an exception at a submission that names no priority, if the entry that "
                 "admits it has no default_priority",
                 "Add default_priority to every entry");
    }
}

static void check_template(const YsConfig *config, const YsQueueSpec *parent, YsFindings *findings)
{
    g_autoptr(YsFindings) faults = ys_findings_new();
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    YsReader reader = ys_config_reader(config, strings, faults);
    g_autoptr(YsQueueSpec) leaf = ys_spec_read_created(&reader, config, parent, "*", true);
    for (guint i = 0; i < ys_findings_count(faults); i++) {
        const YsFinding *fault = ys_findings_get(faults, i);
        const YsSetting *setting = ys_settings_get(config->settings, fault->key);
        /* A managed template's capacities are refused at the start. */
        if (fault->severity == YS_SEVERITY_ERROR && setting &&
            (leaf->is_flexible || !g_str_has_suffix(fault->key, "capacity")))
            warn(findings, parent, setting, "fails to create a queue with this value, and may exit",
                 fault->fix);
    }
    const YsCapacityValue *capacity = &leaf->terms[YS_DEFAULT_PARTITION].capacity;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, leaf);
    if (leaf->is_flexible && !config->uses_vectors && capacity->setting &&
        ys_capacity_mode(config, parent, alone) != YS_MODE_WEIGHT) {
        g_autofree char *fix = g_strdup_printf("Set %s to 1w", capacity->setting->key);
        warn(findings, parent, capacity->setting,
             "exits when it creates a queue whose capacity is no weight", fix);
    }
}

void ys_find_crashes(const YsConfig *config, YsFindings *findings)
{
    for (guint i = 0; i < config->queues->len; i++) {
        const YsQueueSpec *spec = ys_config_queue(config, i);
        if (ys_spec_is_leaf(spec))
            check_priority_grants(config, spec, findings);
        if (ys_spec_creates_queues(spec))
            check_template(config, spec, findings);
        if (config->version->crashes_on_forgotten_user && spec->max_parallel_setting &&
            spec->max_parallel_apps < INT32_MAX)
            warn(findings, spec, spec->max_parallel_setting,
                 "can exit after an application that max-parallel-apps held back is killed",
                 "Upgrade to 3.4, or do without max-parallel-apps");
    }
}
