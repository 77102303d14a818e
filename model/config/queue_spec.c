/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making the spec of a queue: its kind, and its scopes, which are the prefixes under which its keys
 * are looked for. A declared queue has one scope, its path. A created queue also has its parent's
 * templates. */
#include "model/config/internal.h"

YsValue ys_spec_value(YsReader *reader, const YsQueueSpec *spec, const char *name)
{
    YsValue value = {NULL, NULL};
    for (guint i = 0; i < spec->scopes->len && !value.text; i++)
        value = ys_read(reader, g_ptr_array_index(spec->scopes, i), name);
    return value;
}

char *ys_spec_key(const YsSettings *settings, const YsQueueSpec *spec, const char *name)
{
    for (guint i = 0; i < spec->scopes->len; i++) {
        const char *scope = g_ptr_array_index(spec->scopes, i);
        g_autofree char *key = g_strconcat(YS_CAPACITY_PREFIX, scope, ".", name, NULL);
        if (ys_settings_get(settings, key))
            return g_steal_pointer(&key);
    }
    return g_strconcat(YS_CAPACITY_PREFIX, spec->scope_to_edit, ".", name, NULL);
}

YsValue ys_scheduler_wide(const YsSpecReading *reading, const char *name)
{
    if (reading->spec->kind == YS_QUEUE_MANAGED_LEAF &&
        !reading->config->version->managed_leaves_see_all_keys)
        return YS_UNSET;
    return ys_read(reading->reader, NULL, name);
}

static YsQueueSpec *spec_new(YsReader *reader, const YsQueueSpec *parent, const char *name)
{
    YsQueueSpec *spec = g_new0(YsQueueSpec, 1);
    g_autofree char *path = parent ? g_strconcat(parent->path, ".", name, NULL) : g_strdup(name);
    spec->path = spec->scope_to_edit = reader->queue = ys_reader_keep(reader, path);
    spec->name = spec->path + strlen(path) - strlen(name);
    spec->parent = parent;
    spec->depth = parent ? parent->depth + 1 : 0;
    spec->max_creation_depth = 2;
    spec->children = g_ptr_array_new();
    spec->scopes = g_ptr_array_new();
    return spec;
}

/* A queue is a parent if it lists children or creates them. If both kinds of creation are switched
 * on, the older one wins. */
static void read_kind(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue children = ys_own(reading, "queues");
    YsValue reservable = ys_own(reading, "reservable");
    spec->creates_flexibly = reading->config->version->has_flexible_auto_queues &&
                             ys_value_bool(ys_own(reading, YS_FLEXIBLE ".enabled"), false);
    if (ys_value_bool(ys_own(reading, YS_MANAGED ".enabled"), false))
        spec->kind = YS_QUEUE_MANAGED_PARENT;
    else if (spec->creates_flexibly || (children.text && children.text[strspn(children.text, ",")]))
        spec->kind = YS_QUEUE_PARENT;
    if (!ys_value_bool(reservable, false))
        return;
    if (spec->kind == YS_QUEUE_LEAF)
        spec->kind = YS_QUEUE_PLAN;
    else
        ys_refuse(reading->reader, reservable.setting, "Remove this key, or the queue's children",
                  "only a leaf can be reservable");
}

YsQueueSpec *ys_spec_read_declared(YsReader *reader, const YsConfig *config,
                                   const YsQueueSpec *parent, const char *name,
                                   const YsSetting *declaration)
{
    YsSpecReading reading = {reader, config, spec_new(reader, parent, name)};
    reading.spec->declaration = declaration;
    g_ptr_array_add(reading.spec->scopes, ys_unconst(reading.spec->path));
    read_kind(&reading);
    ys_read_queue_keys(&reading);
    return reading.spec;
}

static const char *add_scope(YsReader *reader, YsQueueSpec *spec, const char *path,
                             const char *template)
{
    g_autofree char *scope = g_strconcat(path, ".", template, NULL);
    const char *kept = ys_reader_keep(reader, scope);
    g_ptr_array_add(spec->scopes, ys_unconst(kept));
    return kept;
}

/* A template may also be written under the parent's path with its last names replaced by "*". */
static const char *add_template_scopes(YsReader *reader, YsQueueSpec *spec, const char *template)
{
    const YsQueueSpec *parent = spec->parent;
    const char *exact = add_scope(reader, spec, parent->path, template);
    g_autoptr(GString) wildcards = g_string_new("");
    const YsQueueSpec *named = parent->parent;
    for (int i = 0; named && i < parent->max_creation_depth; i++, named = named->parent) {
        g_autofree char *path =
            g_strconcat(named->path, g_string_append(wildcards, ".*")->str, NULL);
        add_scope(reader, spec, path, template);
    }
    return exact;
}

/* A managed leaf's template wins over keys at its own path. For a flexible queue it is the other
 * way round, and the template for its kind wins over the one for both kinds. */
YsQueueSpec *ys_spec_read_created(YsReader *reader, const YsConfig *config,
                                  const YsQueueSpec *parent, const char *name, bool is_leaf)
{
    YsQueueSpec *spec = spec_new(reader, parent, name);
    spec->declaration = parent->declaration;
    if (parent->kind == YS_QUEUE_MANAGED_PARENT) {
        spec->kind = YS_QUEUE_MANAGED_LEAF;
        spec->scope_to_edit = add_scope(reader, spec, parent->path, "leaf-queue-template");
    }
    if (parent->kind != YS_QUEUE_MANAGED_PARENT || config->version->managed_leaves_see_all_keys)
        g_ptr_array_add(spec->scopes, ys_unconst(spec->path));
    if (parent->kind == YS_QUEUE_PLAN)
        spec->kind = YS_QUEUE_PLAN_LEAF;
    else if (parent->kind != YS_QUEUE_MANAGED_PARENT) {
        spec->kind = is_leaf ? YS_QUEUE_LEAF : YS_QUEUE_PARENT;
        spec->is_flexible = true;
        spec->creates_flexibly = !is_leaf;
        spec->scope_to_edit = add_template_scopes(
            reader, spec, is_leaf ? YS_FLEXIBLE ".leaf-template" : YS_FLEXIBLE ".parent-template");
        add_template_scopes(reader, spec, YS_FLEXIBLE ".template");
    }
    ys_read_queue_keys(&(YsSpecReading){reader, config, spec});
    return spec;
}

void ys_spec_free(YsQueueSpec *spec)
{
    if (!spec)
        return;
    g_ptr_array_unref(spec->children);
    g_ptr_array_unref(spec->scopes);
    g_free(spec->partition_specs);
    g_strfreev(spec->labels);
    ys_acl_clear(&spec->submit_acl);
    ys_acl_clear(&spec->administer_acl);
    g_clear_pointer(&spec->user_weights, g_hash_table_unref);
    g_clear_pointer(&spec->priority_grants, g_array_unref);
    g_free(spec);
}

/* --- What Hadoop checks of templates at the start --- */

/* A managed parent must have each label that its template has a key for: in its list of labels or,
 * if that is "*", in a key of its own. */
static void check_template_labels(YsReader *reader, const YsConfig *config, const YsQueueSpec *leaf)
{
    const YsQueueSpec *parent = leaf->parent;
    const bool *in_template = g_hash_table_lookup(config->labels_by_scope, leaf->scope_to_edit);
    bool has_any = g_strcmp0(parent->labels[0], "*") == 0;
    for (int i = 1; in_template && i < config->n_partitions; i++) {
        if (in_template[i] && !(has_any ? parent->partition_specs[i].is_configured
                                        : parent->partition_specs[i].is_accessible))
            ys_refuse(reader, ys_blame(parent, leaf->partition_specs[i].capacity.setting),
                      "Give the parent access to the label and a capacity on it, or take it out of "
                      "the template",
                      "the template has the label %s, but %s does not", config->partitions[i].label,
                      parent->path);
    }
}

/* Of a managed parent's template, Hadoop checks only the capacities at the start. Its other faults,
 * and all of a flexible template's, show when the first queue is created. They are read here all
 * the same, so that their keys count as read. */
void ys_check_templates(YsReader *reader, const YsConfig *config, const YsQueueSpec *parent)
{
    g_autoptr(YsFindings) findings = ys_findings_new();
    YsReader trial = *reader;
    trial.findings = findings;
    g_autoptr(YsQueueSpec) leaf = ys_spec_read_created(&trial, config, parent, "*", true);
    if (parent->kind == YS_QUEUE_PARENT) {
        g_autoptr(YsQueueSpec) middle = ys_spec_read_created(&trial, config, parent, "*", false);
        g_autoptr(YsQueueSpec) below = ys_spec_read_created(&trial, config, middle, "*", true);
        (void)below;
        return;
    }
    for (guint i = 0; i < ys_findings_count(findings); i++) {
        const YsFinding *finding = ys_findings_get(findings, i);
        if (finding->severity == YS_SEVERITY_ERROR && g_str_has_suffix(finding->key, "capacity")) {
            ys_findings_add(reader->findings, finding);
            reader->n_refusals++;
        }
    }
    reader->queue = parent->path;
    check_template_labels(reader, config, leaf);
    const YsCapacityValue *capacity = &leaf->partition_specs[YS_DEFAULT_PARTITION].capacity;
    if (config->version->checks_template_amounts && !parent->is_absolute &&
        !ys_is_nothing(capacity->amount))
        ys_refuse(reader, capacity->setting,
                  "Give the template a percentage, or the parent an amount",
                  "the template has an amount, but %s does not", parent->path);
}
