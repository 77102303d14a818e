/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/bounds.h"
#include "model/config/parts.h"

#define ROOT_QUEUES YS_CAPACITY_PREFIX "root.queues"

static void free_spec(void *spec)
{
    ys_spec_free(spec);
}

static void free_array(void *array)
{
    g_ptr_array_unref(array);
}

static YsQueueSpec *adopt(YsConfig *config, YsQueueSpec *parent, YsQueueSpec *spec)
{
    spec->index = (int)config->queues->len;
    g_ptr_array_add(config->queues, spec);
    if (parent)
        g_ptr_array_add(parent->children, spec);
    return spec;
}

static void publish(YsReader *reader, YsConfig *config, const YsQueueSpec *spec)
{
    const YsQueueSpec *namesake = ys_directory_find(config->directory, spec->name);
    if (!config->version->knows_full_paths && namesake && ys_spec_is_leaf(namesake) &&
        ys_spec_is_leaf(spec))
        ys_refuse(reader, spec->declaration, "Give every leaf a name of its own",
                  "%s has the same name as %s", spec->path, namesake->path);
    ys_directory_add(config->directory, spec);
}

/* A managed parent must have each label that its template has a key for: in its list of labels or,
 * if that is "*", in a key of its own. */
static void check_template_labels(YsReader *reader, const YsConfig *config, const YsQueueSpec *leaf)
{
    const YsQueueSpec *parent = leaf->parent;
    const bool *in_template = g_hash_table_lookup(config->labels_by_scope, leaf->scope_to_edit);
    bool has_any = g_strcmp0(parent->labels[0], "*") == 0;
    for (int i = 1; in_template && i < config->n_partitions; i++) {
        if (in_template[i] &&
            !(has_any ? parent->terms[i].is_configured : parent->terms[i].is_accessible))
            ys_refuse(reader, ys_blame(parent, leaf->terms[i].capacity.setting),
                      "Give the parent access to the label and a capacity on it, or take it out of "
                      "the template",
                      "the template has the label %s, but %s does not", config->partitions[i].label,
                      parent->path);
    }
}

/* Of a managed leaf's template, Hadoop reads only the capacities at the start. Its other faults,
 * and all of a flexible template's, show when the first queue is created from it. */
static void read_templates(YsReader *reader, const YsConfig *config, const YsQueueSpec *parent)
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
    const YsCapacityValue *capacity = &leaf->terms[YS_DEFAULT_PARTITION].capacity;
    if (config->version->has_weights && !parent->is_absolute && !ys_is_nothing(capacity->amount))
        ys_refuse(reader, capacity->setting,
                  "Give the template a percentage, or the parent an amount",
                  "the template has an amount, but %s does not", parent->path);
}

static bool check_size(const YsConfig *config, const YsQueueSpec *spec, GError **error)
{
    YsOrigin origin = spec->declaration->origin;
    if (spec->depth > YS_MAX_QUEUE_DEPTH)
        return ys_fail(error, origin, "queues are nested more than %d deep. Flatten the tree.",
                       YS_MAX_QUEUE_DEPTH);
    if (strlen(spec->path) > YS_MAX_QUEUE_PATH)
        return ys_fail(error, origin, "a queue's path is longer than %d bytes. Use shorter names.",
                       YS_MAX_QUEUE_PATH);
    if (config->queues->len > YS_MAX_QUEUES ||
        (int64_t)config->queues->len * config->n_partitions > YS_MAX_QUEUES_TIMES_PARTITIONS)
        return ys_fail(error, origin,
                       "there are more than %d queues, or more than %d queues times partitions. "
                       "Simulate a part of the tree.",
                       YS_MAX_QUEUES, YS_MAX_QUEUES_TIMES_PARTITIONS);
    return true;
}

static bool read_subtree(YsReader *reader, YsConfig *config, YsQueueSpec *spec, GError **error);

static bool read_children(YsReader *reader, YsConfig *config, YsQueueSpec *spec, GError **error)
{
    YsValue declared = ys_read(reader, spec->path, "queues");
    g_auto(GStrv) names = g_strsplit(declared.text ? declared.text : "", ",", -1);
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        YsQueueSpec *child =
            ys_spec_read_declared(reader, config, spec, g_strstrip(*name), declared.setting);
        if (!read_subtree(reader, config, adopt(config, spec, child), error))
            return false;
    }
    ys_check_children(reader, config, spec);
    return true;
}

static bool read_subtree(YsReader *reader, YsConfig *config, YsQueueSpec *spec, GError **error)
{
    if (!check_size(config, spec, error))
        return false;
    if (spec->kind == YS_QUEUE_PLAN) {
        g_autofree char *name = g_strconcat(spec->name, "-default", NULL);
        publish(reader, config,
                adopt(config, spec, ys_spec_read_created(reader, config, spec, name, true)));
    } else if (!ys_spec_is_leaf(spec) && !read_children(reader, config, spec, error)) {
        return false;
    }
    if (ys_spec_creates_queues(spec))
        read_templates(reader, config, spec);
    publish(reader, config, spec);
    return true;
}

/* Where to point when root's list of queues is missing altogether. */
static YsOrigin start_of_configuration(const YsSettings *settings)
{
    g_autoptr(GPtrArray) keys = ys_settings_list(settings, "yarn.");
    const YsSetting *first = keys->len > 0 ? keys->pdata[0] : NULL;
    for (guint i = keys->len; i-- > 0;)
        if (((const YsSetting *)keys->pdata[i])->layer == YS_LAYER_SCHEDULER)
            first = keys->pdata[i];
    return first ? first->origin : YS_NOWHERE;
}

static bool read_queues(YsReader *reader, YsConfig *config, GError **error)
{
    const YsSetting *declaration = ys_settings_get(reader->settings, ROOT_QUEUES);
    config->missing_declaration.key = ROOT_QUEUES;
    if (!declaration) {
        config->missing_declaration.origin = start_of_configuration(reader->settings);
        declaration = &config->missing_declaration;
    }
    if (!declaration->origin.file && !declaration->value)
        return ys_fail(error, YS_NOWHERE,
                       "there is no configuration. Name a capacity-scheduler.xml or its folder, or "
                       "set HADOOP_CONF_DIR.");
    if (config->n_partitions > YS_MAX_LABELS + 2)
        return ys_fail(error, declaration->origin, "there are more than %d labels. Use fewer.",
                       YS_MAX_LABELS);
    YsQueueSpec *root =
        adopt(config, NULL, ys_spec_read_declared(reader, config, NULL, "root", declaration));
    if (!read_subtree(reader, config, root, error))
        return false;
    bool may_be_empty = config->version->has_flexible_auto_queues && !ys_spec_is_leaf(root);
    if (root->children->len == 0 && !may_be_empty)
        ys_refuse(reader, declaration, "Set this key to the top-level queues, such as default",
                  "root has no queues");
    return true;
}

static void fail_with_refusals(const YsFindings *findings, GError **error)
{
    const unsigned most_listed = 10;
    g_autoptr(GString) text = g_string_new("");
    unsigned n_listed = 0;
    for (guint i = 0; i < ys_findings_count(findings) && n_listed < most_listed; i++) {
        const YsFinding *finding = ys_findings_get(findings, i);
        if (finding->severity != YS_SEVERITY_ERROR)
            continue;
        g_autofree char *line = ys_finding_format(finding);
        g_string_append_printf(text, "%s%s", n_listed++ > 0 ? "\n" : "", line);
    }
    g_set_error_literal(error, YS_ERROR, YS_ERROR_REFUSED, text->str);
}

static YsConfig *config_new(const YsSettings *settings, const YsVersion *version, YsCluster cluster)
{
    YsConfig *config = g_new0(YsConfig, 1);
    config->settings = settings;
    config->version = version;
    config->cluster = cluster;
    config->strings = g_string_chunk_new(4096);
    config->read = g_hash_table_new(NULL, NULL);
    config->labels_by_scope = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    config->weights_by_scope = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_array);
    config->queues = g_ptr_array_new_with_free_func(free_spec);
    config->directory = ys_directory_new(version);
    return config;
}

static bool read_all(YsReader *reader, YsConfig *config, GError **error)
{
    ys_read_partitions(reader, config);
    ys_read_cluster_keys(reader, config);
    config->has_refused_limits = reader->n_refusals > 0;
    if (!read_queues(reader, config, error))
        return false;
    config->mappings = ys_mappings_read(reader, config->directory);
    ys_warn_about_unmodelled(reader, config);
    return true;
}

YsReader ys_config_reader(const YsConfig *config, GStringChunk *strings, YsFindings *findings)
{
    return (YsReader){.settings = config->settings,
                      .version = config->version,
                      .findings = findings,
                      .strings = strings};
}

YsConfig *ys_config_read(const YsSettings *settings, const YsVersion *version, YsCluster cluster,
                         YsFindings *findings, GError **error)
{
    g_autoptr(YsConfig) config = config_new(settings, version, cluster);
    YsReader reader = ys_config_reader(config, config->strings, findings);
    reader.read = config->read;
    if (!read_all(&reader, config, error))
        return NULL;
    config->n_refusals = reader.n_refusals;
    return g_steal_pointer(&config);
}

YsConfig *ys_config_new(const YsSettings *settings, const YsVersion *version, YsCluster cluster,
                        YsFindings *findings, GError **error)
{
    g_autoptr(YsFindings) own_findings = ys_findings_new();
    g_autoptr(YsConfig) config = ys_config_read(settings, version, cluster, own_findings, error);
    if (!config)
        return NULL;
    ys_findings_add_all(findings, own_findings);
    if (config->n_refusals == 0)
        return g_steal_pointer(&config);
    fail_with_refusals(own_findings, error);
    return NULL;
}

void ys_config_free(YsConfig *config)
{
    if (!config)
        return;
    g_clear_pointer(&config->mappings.rules, g_array_unref);
    ys_directory_free(config->directory);
    g_ptr_array_unref(config->queues);
    g_hash_table_unref(config->weights_by_scope);
    g_hash_table_unref(config->labels_by_scope);
    g_hash_table_unref(config->read);
    g_string_chunk_free(config->strings);
    g_free(config->partitions);
    g_free(config);
}

bool ys_config_reads(const YsConfig *config, const char *key)
{
    return g_hash_table_contains(config->read, ys_settings_get(config->settings, key));
}
