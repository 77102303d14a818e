/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parents that are set up to create queues, but never can. */
#include "sim/advice/traps/survey.h"

#define MANAGED "auto-create-child-queue"
#define FLEXIBLE "auto-queue-creation-v2"

typedef enum {
    NO_MAPPING,
    PERHAPS_MAPPED, /* a variable in a mapping's target could name the parent */
    MAPPED,
} Mapped;

/* Whether a mapping asks for queues to be created right below the parent. */
static Mapped find_mapping(const YsConfig *config, const YsQueueSpec *parent)
{
    Mapped found = config->mappings.has_custom_rule ? PERHAPS_MAPPED : NO_MAPPING;
    for (guint i = 0; i < config->mappings.rules->len; i++) {
        const YsRule *rule = &g_array_index(config->mappings.rules, YsRule, i);
        if (rule->action != YS_ACTION_PLACE || !rule->may_create ||
            ys_directory_find(config->directory, rule->target))
            continue;
        g_autofree char *stem = ys_path_parent(rule->target);
        g_autofree char *path = stem ? ys_path_from_root(config->directory, stem) : NULL;
        if (g_strcmp0(path, parent->path) == 0)
            return MAPPED;
        if (stem ? strchr(stem, '%') != NULL
                 : !g_str_has_suffix(rule->target, "group") && !g_str_equal(rule->target, "%user"))
            found = PERHAPS_MAPPED;
    }
    return found;
}

static void report(const YsSurvey *survey, const YsQueueSpec *parent, const char *name,
                   const char *cause, const char *fix)
{
    bool is_mapped = find_mapping(survey->config, parent) == MAPPED;
    YsFinding finding =
        ys_survey_finding(survey, "cannot-create", parent, ys_survey_key(survey, parent, name));
    finding.severity = is_mapped ? YS_SEVERITY_ERROR : YS_SEVERITY_WARNING;
    finding.fix = fix;
    ys_findings_addf(survey->findings, finding, "%s can never create a queue%s: %s", parent->path,
                     is_mapped ? ", so whoever is mapped to a new one is rejected" : "", cause);
}

static void report_with_edit(const YsSurvey *survey, const YsQueueSpec *parent, const char *name,
                             const char *cause, int64_t value)
{
    report(survey, parent, name, cause,
           ys_survey_text(survey, "Set %s to %" G_GINT64_FORMAT,
                          ys_survey_key(survey, parent, name), value));
}

/* `key` is the one that the scheduler blamed. A faulty template is left to `rm-crash`. */
static void explain_refusal(const YsSurvey *survey, const YsQueueSpec *parent, const char *key)
{
    if (g_str_equal(key, "capacity"))
        report(survey, parent, FLEXIBLE ".enabled",
               "a created queue has a weight, and cannot stand beside siblings that have "
               "percentages or amounts",
               "Write the capacities of its children as weights (60w for 60), or "
               "set " YS_CAPACITY_PREFIX "legacy-queue-mode.enabled to false");
    else if (g_str_has_suffix(key, "max-queues"))
        report_with_edit(survey, parent, key,
                         ys_survey_text(survey, "it may have %d children, and declares %u",
                                        parent->max_children, parent->children->len),
                         (int64_t)parent->children->len + 1000);
    else if (g_str_equal(key, "queues") && parent->max_creation_depth < 1)
        report_with_edit(survey, parent, FLEXIBLE ".maximum-queue-depth",
                         "its maximum-queue-depth is below 1", 2);
    else if (g_str_has_suffix(key, "parent-capacity") && !ys_survey_lacks_scale(survey, parent))
        report(survey, parent, key, "even one would exceed the parent's capacity",
               "Lower leaf-queue-template.capacity, or give the parent more");
}

/* Whether a template is meant for the parents that `parent` creates, or for their leaves. */
static bool has_deeper_templates(const YsSurvey *survey, const YsQueueSpec *parent)
{
    g_autoptr(GPtrArray) keys = ys_settings_list(
        survey->config->settings, ys_survey_text(survey, YS_CAPACITY_PREFIX "%s.", parent->path));
    for (guint i = 0; i < keys->len; i++) {
        const char *name = ((const YsSetting *)keys->pdata[i])->key + strlen(YS_CAPACITY_PREFIX) +
                           strlen(parent->path);
        if (g_str_has_prefix(name, ".*.") || g_str_has_prefix(name, "." FLEXIBLE ".parent-"))
            return true;
    }
    return false;
}

void ys_find_cannot_create(const YsSurvey *survey, const YsQueueSpec *parent)
{
    if (!ys_spec_creates_queues(parent) || parent->stopped_by || parent->is_refused ||
        parent->has_refused_split)
        return;
    bool is_managed = parent->kind == YS_QUEUE_MANAGED_PARENT;
    /* A refused mapping may be the very one that is meant to lead here. */
    if (is_managed && survey->config->n_refusals == 0 &&
        find_mapping(survey->config, parent) == NO_MAPPING)
        report(survey, parent, MANAGED ".enabled",
               "only a mapping can send work to its leaves, and none does",
               ys_survey_text(survey,
                              "Add one to " YS_CAPACITY_PREFIX
                              "queue-mappings, such as u:%%user:%s.%%user",
                              parent->name));
    const char *name = survey->config->version->knows_full_paths ? parent->path : parent->name;
    YsVerdict refusal;
    if (!ys_create_queue(survey->scheduler, name, "NAME", &refusal))
        explain_refusal(survey, parent, refusal.key);
    else if (!is_managed && has_deeper_templates(survey, parent))
        ys_create_queue(survey->scheduler, name, "*.NAME", &refusal);
}
