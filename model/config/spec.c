/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/config/parts.h"

#define FLEXIBLE "auto-queue-creation-v2"
#define MANAGED "auto-create-child-queue"
#define MANAGEMENT_POLICY                                                                          \
    "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.queuemanagement."            \
    "GuaranteedOrZeroCapacityOverTimePolicy"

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
        !reading->config->version->managed_leaves_are_full_queues)
        return (YsValue){NULL, NULL};
    return ys_read(reading->reader, NULL, name);
}

static void read_state(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue state = ys_own(reading, "state");
    spec->stopped_by = spec->parent ? spec->parent->stopped_by : NULL;
    if (!state.text)
        return;
    if (g_ascii_strcasecmp(state.text, "STOPPED") == 0)
        spec->stopped_by = spec;
    else if (g_ascii_strcasecmp(state.text, "RUNNING") != 0)
        ys_refuse(reading->reader, state.setting, "Write RUNNING or STOPPED, without spaces",
                  "'%s' is no state", state.text);
    else if (spec->stopped_by)
        ys_refuse(reading->reader, state.setting, "Remove this key, or start the parent",
                  "%s cannot run while %s is stopped", spec->path, spec->stopped_by->path);
}

static YsAcl read_acl(const YsSpecReading *reading, const char *name)
{
    YsValue value = ys_own(reading, name);
    if (!value.text)
        return (YsAcl){.admits_all = !reading->spec->parent};
    return ys_acl_parse(value.text, value.setting);
}

static void read_lifetimes(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    const YsQueueSpec *parent = spec->parent;
    YsValue usual = ys_own(reading, "default-application-lifetime");
    spec->max_lifetime =
        ys_value_long(reading->reader, ys_own(reading, "maximum-application-lifetime"), -1);
    spec->default_lifetime = ys_value_long(reading->reader, usual, -1);
    spec->has_default_lifetime =
        spec->default_lifetime >= 0 || (parent && parent->has_default_lifetime);
    if (!parent && reading->config->version->root_lifetimes_are_unchecked)
        return;
    if (parent && spec->max_lifetime < 0)
        spec->max_lifetime = parent->max_lifetime;
    if (parent && spec->default_lifetime < 0 && spec->has_default_lifetime)
        spec->default_lifetime = MIN(parent->default_lifetime, spec->max_lifetime);
    if (spec->max_lifetime > 0 && spec->default_lifetime > spec->max_lifetime)
        ys_refuse(reading->reader, usual.setting, "Lower it, or raise maximum-application-lifetime",
                  "it is above the queue's maximum lifetime of %" G_GINT64_FORMAT " s",
                  spec->max_lifetime);
    if (spec->default_lifetime <= 0)
        spec->default_lifetime = spec->max_lifetime;
}

static void read_max_parallel(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    spec->max_parallel_apps = INT32_MAX;
    if (!reading->config->version->has_max_parallel_apps)
        return;
    YsValue own = ys_own(reading, "max-parallel-apps");
    YsValue value = own.text ? own : ys_scheduler_wide(reading, "max-parallel-apps");
    spec->max_parallel_apps = own.text ? ys_value_plain_int(reading->reader, value, INT32_MAX)
                                       : ys_value_int(reading->reader, value, INT32_MAX);
    spec->max_parallel_setting = value.setting;
}

static void read_child_order(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue policy = ys_own(reading, "ordering-policy");
    spec->order = spec->parent ? spec->parent->order : YS_ORDER_UTILISATION;
    if (ys_value_is(policy, "utilization"))
        spec->order = YS_ORDER_UTILISATION;
    else if (ys_value_is(policy, "priority-utilization"))
        spec->order = YS_ORDER_PRIORITY_UTILISATION;
    else if (policy.text)
        ys_refuse(reading->reader, policy.setting,
                  "Write utilization or priority-utilization; fifo and fair are for leaves",
                  "'%s' is no ordering policy for a parent queue", policy.text);
}

static void read_creation_keys(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsReader *reader = reading->reader;
    if (spec->kind == YS_QUEUE_MANAGED_PARENT) {
        YsValue policy = ys_own(reading, MANAGED ".management-policy");
        if (policy.text && !g_str_equal(policy.text, MANAGEMENT_POLICY))
            ys_refuse(reader, policy.setting,
                      "Remove this key: Hadoop comes with only one policy, which is the default",
                      "it has no class '%s'", policy.text);
        spec->max_children = ys_value_int(reader, ys_own(reading, MANAGED ".max-queues"), 1000);
        spec->fails_beyond_capacity =
            ys_value_bool(ys_own(reading, MANAGED ".fail-on-exceeding-parent-capacity"), false);
    } else if (spec->creates_flexibly) {
        YsValue depth = ys_value_or(ys_own(reading, FLEXIBLE ".maximum-queue-depth"),
                                    ys_read(reader, NULL, FLEXIBLE ".maximum-queue-depth"));
        spec->max_children = ys_value_int(reader, ys_own(reading, FLEXIBLE ".max-queues"), 1000);
        spec->max_creation_depth = ys_value_int(reader, depth, spec->max_creation_depth);
    }
}

static void read_parent_keys(const YsSpecReading *reading)
{
    read_child_order(reading);
    read_creation_keys(reading);
    if (reading->config->version->has_weights)
        reading->spec->allows_zero_sum =
            ys_value_bool(ys_own(reading, "allow-zero-capacity-sum"), false);
}

static void read_keys(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    unsigned earlier_refusals = reading->reader->n_refusals;
    ys_read_labels(reading);
    ys_read_terms(reading);
    ys_read_max_allocation(reading);
    ys_read_user_weights(reading);
    read_state(reading);
    read_lifetimes(reading);
    read_max_parallel(reading);
    ys_read_preemptable(reading);
    spec->submit_acl = read_acl(reading, "acl_submit_applications");
    spec->administer_acl = read_acl(reading, "acl_administer_queue");
    spec->priority = ys_value_int(reading->reader, ys_own(reading, "priority"), 0);
    if (ys_spec_is_leaf(spec))
        ys_read_leaf_keys(reading);
    else
        read_parent_keys(reading);
    spec->is_refused = reading->reader->n_refusals > earlier_refusals;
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

static void read_kind(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    YsValue children = ys_own(reading, "queues");
    YsValue reservable = ys_own(reading, "reservable");
    spec->creates_flexibly = reading->config->version->has_flexible_auto_queues &&
                             ys_value_bool(ys_own(reading, FLEXIBLE ".enabled"), false);
    if (ys_value_bool(ys_own(reading, MANAGED ".enabled"), false))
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
    read_keys(&reading);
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

YsQueueSpec *ys_spec_read_created(YsReader *reader, const YsConfig *config,
                                  const YsQueueSpec *parent, const char *name, bool is_leaf)
{
    YsQueueSpec *spec = spec_new(reader, parent, name);
    spec->declaration = parent->declaration;
    if (parent->kind == YS_QUEUE_MANAGED_PARENT) {
        spec->kind = YS_QUEUE_MANAGED_LEAF;
        spec->scope_to_edit = add_scope(reader, spec, parent->path, "leaf-queue-template");
    }
    if (parent->kind != YS_QUEUE_MANAGED_PARENT || config->version->managed_leaves_are_full_queues)
        g_ptr_array_add(spec->scopes, ys_unconst(spec->path));
    if (parent->kind == YS_QUEUE_PLAN)
        spec->kind = YS_QUEUE_PLAN_LEAF;
    else if (parent->kind != YS_QUEUE_MANAGED_PARENT) {
        spec->kind = is_leaf ? YS_QUEUE_LEAF : YS_QUEUE_PARENT;
        spec->is_flexible = true;
        spec->creates_flexibly = !is_leaf;
        spec->scope_to_edit = add_template_scopes(
            reader, spec, is_leaf ? FLEXIBLE ".leaf-template" : FLEXIBLE ".parent-template");
        add_template_scopes(reader, spec, FLEXIBLE ".template");
    }
    read_keys(&(YsSpecReading){reader, config, spec});
    return spec;
}

void ys_spec_free(YsQueueSpec *spec)
{
    if (!spec)
        return;
    g_ptr_array_unref(spec->children);
    g_ptr_array_unref(spec->scopes);
    g_free(spec->terms);
    g_strfreev(spec->labels);
    ys_acl_clear(&spec->submit_acl);
    ys_acl_clear(&spec->administer_acl);
    g_clear_pointer(&spec->user_weights, g_hash_table_unref);
    g_clear_pointer(&spec->priority_grants, g_array_unref);
    g_free(spec);
}
