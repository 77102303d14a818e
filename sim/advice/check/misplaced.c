/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keys that are spelt right, but stand where they have no effect. */
#include "sim/advice/check/parts.h"
#include "sim/scenario/keys/queue_paths.h"

#define MANAGED "auto-create-child-queue"
#define FLEXIBLE "auto-queue-creation-v2"
#define RULE_FORMAT YS_CAPACITY_PREFIX "mapping-rule-format"
#define BY_SIZE "ordering-policy.fair.enable-size-based-weight"

void ys_reason_clear(YsReason *reason)
{
    g_clear_pointer(&reason->why, g_free);
    g_clear_pointer(&reason->fix, g_free);
}

/* Takes over `why`. */
static bool advise_removal(const YsHadoopKey *key, char *why, YsReason *reason)
{
    reason->why = why;
    reason->fix = g_strconcat("Remove ", key->full, NULL);
    return true;
}

static bool is_on_undeclared_queue(const YsOutline *outline, const YsHadoopKey *key,
                                   YsReason *reason)
{
    if (ys_queue_may_exist(outline->config->settings, key->queue))
        return false;
    g_autofree char *parent = ys_path_parent(key->queue);
    reason->why = g_strdup_printf("no queue %s is declared", key->queue);
    reason->fix = g_strdup_printf("Remove %s, or add %s to " YS_CAPACITY_PREFIX "%s.queues",
                                  key->full, ys_path_leaf(key->queue), parent);
    return true;
}

static bool is_for_leaves(const char *name)
{
    static const char *const NAMES[] = {
        "maximum-applications",
        "maximum-am-resource-percent",
        "minimum-user-limit-percent",
        "user-limit-factor",
        "default-application-priority",
        "acl_application_max_priority",
        BY_SIZE,
        NULL,
    };
    return g_strv_contains(NAMES, name);
}

/* The scope in which a leaf below `spec` has its keys. The caller frees it. */
static char *scope_of_a_leaf(const YsQueueSpec *spec)
{
    while (spec->children->len > 0)
        spec = ys_spec_child(spec, 0);
    if (spec->kind == YS_QUEUE_MANAGED_PARENT)
        return g_strconcat(spec->path, ".leaf-queue-template", NULL);
    return g_strconcat(spec->path, spec->creates_flexibly ? "." FLEXIBLE ".leaf-template" : "",
                       NULL);
}

static bool is_leaf_key_on_parent(const YsQueueSpec *spec, const YsHadoopKey *key, YsReason *reason)
{
    bool is_parent = spec->kind == YS_QUEUE_PARENT || spec->kind == YS_QUEUE_MANAGED_PARENT;
    if (!is_parent || key->template || !is_for_leaves(key->entry->name))
        return false;
    g_autofree char *scope = scope_of_a_leaf(spec);
    const char *tail = ys_hadoop_key_shorten(key->full) + strlen(spec->path);
    reason->why = g_strdup_printf("%s is a parent, and its leaves do not inherit %s", spec->path,
                                  key->entry->name);
    reason->fix = g_strdup_printf(
        "Remove %s, and give it to each leaf that needs it, as in " YS_CAPACITY_PREFIX "%s%s",
        key->full, scope, tail);
    return true;
}

static bool is_for_creation_that_is_off(const YsOutline *outline, const YsQueueSpec *spec,
                                        const YsHadoopKey *key, YsReason *reason)
{
    const char *name = key->template ? key->template : key->entry->name;
    if (g_str_has_suffix(name, ".enabled") || ys_config_reads(outline->config, key->full))
        return false;
    const char *needed = NULL;
    if (g_str_has_prefix(name, MANAGED) || g_str_equal(name, "leaf-queue-template"))
        needed = spec->kind == YS_QUEUE_MANAGED_PARENT ? NULL : MANAGED;
    else if (key->template && outline->config->version->has_flexible_auto_queues)
        needed = spec->creates_flexibly ? NULL : FLEXIBLE;
    if (!needed)
        return false;
    return advise_removal(
        key,
        g_strdup_printf("%s.%s.enabled is not true, so it creates no queues", spec->path, needed),
        reason);
}

/* A share of 0 for such a label only says so once more. */
static bool is_for_inaccessible_label(const YsOutline *outline, const YsQueueSpec *spec,
                                      const YsHadoopKey *key, YsReason *reason)
{
    if (key->place != YS_PLACE_LABEL || key->template || ys_spec_can_access(spec, key->subject))
        return false;
    const YsSetting *setting = ys_settings_get(outline->config->settings, key->full);
    if (setting && setting->value[strspn(setting->value, " 0.")] == '\0')
        return false;
    reason->why = g_strdup_printf("%s has no access to the label %s", spec->path, key->subject);
    while (!ys_spec_can_access(spec->parent, key->subject))
        spec = spec->parent;
    g_autofree char *labels = g_strjoinv(",", spec->labels);
    if (g_str_equal(spec->path, key->queue))
        reason->fix =
            g_strdup_printf("Set " YS_CAPACITY_PREFIX "%s.accessible-node-labels to %s%s%s",
                            spec->path, labels, *labels ? "," : "", key->subject);
    else
        reason->fix = g_strdup_printf("Add %s to accessible-node-labels on each queue from %s down",
                                      key->subject, spec->path);
    return true;
}

static bool is_for_another_policy(const YsQueueSpec *spec, const YsHadoopKey *key, YsReason *reason)
{
    if (key->template || !g_str_equal(key->entry->name, BY_SIZE) || spec->order != YS_ORDER_FIFO)
        return false;
    return advise_removal(key, g_strdup("the queue's ordering-policy is not fair"), reason);
}

static bool is_for_another_rule_format(const YsOutline *outline, const YsHadoopKey *key,
                                       YsReason *reason)
{
    if (!g_str_has_prefix(key->entry->name, "mapping-rule-json") ||
        outline->config->version->mapping != YS_MAPPING_RULES)
        return false;
    const YsSetting *format = ys_settings_get(outline->config->settings, RULE_FORMAT);
    if (format && !g_str_equal(format->value, "legacy"))
        return false;
    reason->why = g_strdup("mapping-rule-format is not json");
    reason->fix = g_strdup("Set " RULE_FORMAT " to json");
    return true;
}

bool ys_key_is_misplaced(const YsOutline *outline, const YsHadoopKey *key, YsReason *reason)
{
    if (!key->queue)
        return is_for_another_rule_format(outline, key, reason);
    const YsQueueSpec *spec = g_hash_table_lookup(outline->queues, key->queue);
    if (!spec)
        return is_on_undeclared_queue(outline, key, reason);
    return is_leaf_key_on_parent(spec, key, reason) ||
           is_for_creation_that_is_off(outline, spec, key, reason) ||
           is_for_inaccessible_label(outline, spec, key, reason) ||
           is_for_another_policy(spec, key, reason);
}
