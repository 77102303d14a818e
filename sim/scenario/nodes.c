/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/scenario/nodes.h"

#include <string.h>

#include "base/text/units.h"
#include "model/config/cluster_spec.h"
#include "sim/scenario/draft_private.h"

/* Leaves `value` alone if the key is unset and has no default. */
static bool read_number(const YsSetting *const *values, int key, int64_t *value, GError **error)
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
    if (!read_number(values, YS_NODES_COUNT, &count, error) ||
        !read_number(values, YS_NODES_MEMORY, &group->size.memory, error) ||
        !read_number(values, YS_NODES_VCORES, &group->size.vcores, error) ||
        !read_number(values, YS_NODES_JOIN, &group->join, error) ||
        !read_number(values, YS_NODES_LEAVE, &group->leave, error))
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
    *cluster = (YsCluster){groups, members->len};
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

static void warn_of_small_group(const YsNodeGroup *group, int resource, int64_t least,
                                const YsSetting *setting, YsFindings *findings)
{
    int64_t size = group->size.value[resource];
    bool is_memory = resource == YS_MEMORY;
    bool lacks_unit = !setting->value[strspn(setting->value, G_CSET_DIGITS)];
    g_autofree char *fix =
        is_memory && lacks_unit && size < 1024 && size * 1024 >= least
            ? g_strdup_printf("A bare number is megabytes; %sg was probably meant", setting->value)
            : g_strdup_printf(
                  "Describe larger nodes, or lower yarn.scheduler.minimum-allocation-%s",
                  is_memory ? "mb" : "vcores");
    const char *unit = is_memory ? "MB" : "vcores";
    ys_findings_addf(findings,
                     (YsFinding){"nodes-turned-away", YS_SEVERITY_WARNING, NULL, setting->key,
                                 setting->origin, NULL, fix},
                     "%" G_GINT64_FORMAT " %s is below the minimum allocation of %" G_GINT64_FORMAT
                     ", so the ResourceManager turns these nodes away",
                     size, unit, least);
}

void ys_warn_of_small_nodes(const YsDraft *draft, const YsConfig *config, YsFindings *findings)
{
    const int most_warnings = 5; /* a list of nodes may have a group for each of thousands */
    YsResource least = config->calculator.step;
    g_autofree const YsSetting **table = NULL;
    int n_warnings = 0;
    for (size_t i = 0; i < config->cluster.n_groups && n_warnings < most_warnings; i++) {
        const YsNodeGroup *group = &config->cluster.groups[i];
        for (int resource = 0; group->count > 0 && resource < YS_N_RESOURCES; resource++) {
            if (group->size.value[resource] >= least.value[resource])
                continue;
            table = table ? table : ys_draft_tabulate(draft, YS_SECTION_NODES);
            warn_of_small_group(group, resource, least.value[resource],
                                table[i * YS_N_NODES_KEYS + YS_NODES_MEMORY + (size_t)resource],
                                findings);
            n_warnings++;
        }
    }
}
