/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The resource types: memory, vcores and those of resource-types.xml; the calculator that compares
 * them; and the cluster's bounds on one allocation. */
#include "model/config/resources.h"

#include "model/config/internal.h"

#define CALCULATORS "org.apache.hadoop.yarn.util.resource."
#define TYPES "yarn.resource-types"

/* --- Names --- */

/* How Hadoop's keys spell memory or vcores, and its default bounds on one allocation. */
typedef struct {
    const char *name;   /* in yarn.resource-types.NAME.* */
    const char *suffix; /* in minimum-allocation-SUFFIX */
    int32_t least;
    int32_t most;
    YsSizeKeys size_keys;
} Mandatory;

static const Mandatory MANDATORY[YS_FIRST_CUSTOM] = {
    [YS_MEMORY] = {"memory-mb",
                   "mb",
                   1024,
                   8192,
                   {"yarn.scheduler.maximum-allocation-mb", "memory", "maximum-allocation-mb"}},
    [YS_VCORES] = {"vcores",
                   "vcores",
                   1,
                   4,
                   {"yarn.scheduler.maximum-allocation-vcores", "vcores",
                    "maximum-allocation-vcores"}},
};

const char *ys_resource_name(const YsConfig *config, int resource)
{
    return resource < YS_FIRST_CUSTOM ? MANDATORY[resource].size_keys.of_nodes
                                      : config->cluster.resources.names[resource - YS_FIRST_CUSTOM];
}

int ys_resource_named(const YsConfig *config, const char *name)
{
    for (int i = 0; i < ys_count_resources(&config->calculator); i++)
        if (g_str_equal(name, ys_resource_name(config, i)))
            return i;
    return g_str_equal(name, MANDATORY[YS_MEMORY].name) ? YS_MEMORY : -1;
}

void ys_warn_of_undeclared(YsReader *reader, const YsSetting *setting, const char *name)
{
    YsFinding finding = ys_warning_about(
        "not-modelled", setting, "Correct the name, or add the resource-types.xml that has it");
    finding.queue = reader->queue;
    ys_findings_addf(reader->findings, finding,
                     "the resource '%s' is declared in none of these files, so it is not counted",
                     name);
}

char *ys_list_amounts(const YsConfig *config, YsResource amounts)
{
    int last = ys_count_resources(&config->calculator) - 1;
    GString *text = g_string_new("");
    g_string_append_printf(text, "%" G_GINT64_FORMAT " MB", amounts.memory);
    for (int i = YS_VCORES; i <= last; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT " %s", i < last ? ", " : " and ",
                               amounts.value[i], ys_resource_name(config, i));
    return g_string_free(text, FALSE);
}

/* yarn.resource-types.NAME.FIELD. The caller frees it. */
static char *typed_key(const char *name, const char *field)
{
    return g_strconcat(TYPES ".", name, ".", field, NULL);
}

/* A typed key hides the plain one, and a queue's `maximum-allocation` its older keys. */
YsSizeKeys ys_size_keys(const YsConfig *config, const YsQueueSpec *queue, int resource)
{
    bool is_custom = resource >= YS_FIRST_CUSTOM;
    const char *name = is_custom ? ys_resource_name(config, resource) : MANDATORY[resource].name;
    YsSizeKeys keys = is_custom ? (YsSizeKeys){TYPES, name, NULL} : MANDATORY[resource].size_keys;
    g_autofree char *key = typed_key(name, "maximum-allocation");
    const YsSetting *typed = ys_settings_get(config->settings, key);
    if (typed)
        keys.of_cluster = typed->key;
    if (is_custom || (queue && queue->has_named_max_allocation))
        keys.of_queue = "maximum-allocation";
    return keys;
}

/* --- Memory and vcores --- */

YsResource ys_default_max_allocation(void)
{
    return (YsResource){.memory = MANDATORY[YS_MEMORY].most, .vcores = MANDATORY[YS_VCORES].most};
}

/* A bound on allocations has two keys. The typed one wins, but only the plain one is validated. */
typedef struct {
    YsValue plain; /* yarn.scheduler.maximum-allocation-mb */
    YsValue typed; /* yarn.resource-types.memory-mb.maximum-allocation */
} Bound;

/* `end` is "minimum" or "maximum". */
static Bound read_bound(YsReader *reader, YsValue (*read)(YsReader *, const char *),
                        const Mandatory *keys, const char *end)
{
    g_autofree char *plain = g_strdup_printf("yarn.scheduler.%s-allocation-%s", end, keys->suffix);
    g_autofree char *typed =
        g_strdup_printf("yarn.resource-types.%s.%s-allocation", keys->name, end);
    return (Bound){read(reader, plain), read(reader, typed)};
}

static int64_t read_max_allocation(YsReader *reader, YsValue (*read)(YsReader *, const char *),
                                   const Mandatory *keys)
{
    Bound most = read_bound(reader, read, keys, "maximum");
    int64_t typed = ys_value_int(reader, most.typed, -1);
    int64_t plain = ys_value_int(reader, most.plain, keys->most);
    return typed != -1 ? typed : plain;
}

/* Hadoop validates the plain keys as both files leave them, but then goes by yarn-site.xml. */
static int64_t read_min_allocation(YsReader *reader, const Mandatory *keys)
{
    g_autofree char *least_key =
        g_strconcat("yarn.scheduler.minimum-allocation-", keys->suffix, NULL);
    YsValue least = ys_read_key(reader, least_key);
    YsValue most = read_bound(reader, ys_read_key, keys, "maximum").plain;
    int32_t low = ys_value_int(reader, least, keys->least);
    int32_t high = ys_value_int(reader, most, keys->most);
    if (low <= 0 || low > high)
        ys_refuse(reader, ys_value_or(least, most).setting,
                  "Make the minimum at least 1, and the maximum at least the minimum",
                  "allocations would range from %d to %d", low, high);
    Bound on_site = read_bound(reader, ys_read_site, keys, "minimum");
    YsValue used = ys_value_or(on_site.typed, on_site.plain);
    int32_t minimum = ys_value_int(reader, used, keys->least);
    if (minimum <= 0 && used.setting != least.setting)
        ys_refuse(reader, used.setting, "Make it at least 1", "the minimum allocation is %d",
                  minimum);
    return MAX(minimum, 1);
}

/* --- Custom resources --- */

static YsValue read_typed(YsReader *reader, YsValue (*read)(YsReader *, const char *),
                          const char *name, const char *field)
{
    g_autofree char *key = typed_key(name, field);
    return read(reader, key);
}

static bool is_well_formed(const char *name)
{
    return g_regex_match_simple("^([[:alnum:]]+((-+|[.])[[:alnum:]]+)*/)?[[:alpha:]][\\w.-]*$",
                                name, G_REGEX_RAW, 0);
}

static void check_declaration(YsReader *reader, YsValue declared)
{
    g_auto(GStrv) names = ys_split_trimmed(declared.text, ",");
    for (char **name = names; *name; name++) {
        if (g_strv_contains((const char *const[]){"memory", "memory-mb", "vcores", NULL}, *name))
            ys_refuse(reader, declared.setting, "List only the other resources",
                      "'%s' is always there, and cannot be declared", *name);
        else if (g_strv_contains((const char *const *)name + 1, *name))
            ys_refuse(reader, declared.setting, "List it once", "'%s' is declared twice", *name);
        else if (!is_well_formed(*name))
            ys_refuse(reader, declared.setting, "Write a name such as yarn.io/gpu or licences",
                      "'%s' is no name for a resource", *name);
    }
    if (declared.text && strpbrk(declared.text, " \t\n") && !reader->version->trims_resource_types)
        ys_refuse(reader, declared.setting, "Leave out the spaces",
                  "it takes the spaces in '%s' for parts of the names", declared.text);
}

/* All amounts are in the declared unit, so that needs no more than a check. */
static void check_kind(YsReader *reader, const char *name)
{
    YsValue units = read_typed(reader, ys_read_site, name, "units");
    if (units.text && *units.text &&
        (g_str_equal(name, "yarn.io/gpu") || g_str_equal(name, "yarn.io/fpga")))
        ys_refuse(reader, units.setting, "Remove this key", "%s is counted without a unit", name);
    YsValue type = read_typed(reader, ys_read_site, name, "type");
    if (type.text && !g_str_equal(type.text, "COUNTABLE"))
        ys_refuse(reader, type.setting, "Write COUNTABLE, or remove this key",
                  "'%s' is no type of resource", type.text);
    YsValue tags = read_typed(reader, ys_read_site, name, "tags");
    if (tags.text && strstr(tags.text, "system:csi-volume"))
        ys_warn_not_modelled(reader, tags.setting, "a volume", "it is counted like any resource");
}

static int64_t read_custom_bound(YsReader *reader, YsValue (*read)(YsReader *, const char *),
                                 const char *name, const char *field, int64_t fallback)
{
    const int64_t beyond_any_node = INT64_C(1) << 56; /* and still safe to add up */
    int64_t bound = ys_value_long(reader, read_typed(reader, read, name, field), fallback);
    return CLAMP(bound, -beyond_any_node, beyond_any_node);
}

static void read_custom(YsReader *reader, YsConfig *config, int resource)
{
    const char *name = ys_resource_name(config, resource);
    check_kind(reader, name);
    int64_t least = read_custom_bound(reader, ys_read_site, name, "minimum-allocation", 0);
    config->calculator.minimum_allocation.value[resource] = MAX(least, 0);
    config->max_allocation.value[resource] =
        read_custom_bound(reader, ys_read_site, name, "maximum-allocation", INT64_MAX);
    config->queue_max_allocation.value[resource] =
        read_custom_bound(reader, ys_read_key, name, "maximum-allocation", INT64_MAX);
}

static unsigned bucket_of(const YsConfig *config, int resource)
{
    return ys_java_bucket(ys_java_string_hash(ys_resource_name(config, resource)),
                          ys_java_table_size(YS_N_RESOURCES));
}

/* Hadoop numbers them in the order of a hash table of their names. */
static void order_customs(YsConfig *config)
{
    uint8_t *order = config->calculator.custom_order;
    for (int k = 0; k < config->calculator.n_custom; k++) {
        int resource = YS_FIRST_CUSTOM + k;
        int place = k;
        for (; place > 0 && bucket_of(config, order[place - 1]) > bucket_of(config, resource);
             place--)
            order[place] = order[place - 1];
        order[place] = (uint8_t)resource;
    }
}

/* --- All of them --- */

/* Only the dominant calculator can count custom resources. */
static bool reads_as_dominant(YsReader *reader, const YsConfig *config, YsValue declared)
{
    YsValue class = ys_read(reader, NULL, "resource-calculator");
    if (ys_value_is(class, CALCULATORS "DominantResourceCalculator"))
        return true;
    bool has_custom = config->cluster.resources.count > 0;
    const YsSetting unset = {.key = YS_CAPACITY_PREFIX "resource-calculator",
                             .origin = declared.setting ? declared.setting->origin : YS_NOWHERE};
    if (class.text && !ys_value_is(class, CALCULATORS "DefaultResourceCalculator"))
        ys_refuse(reader, class.setting,
                  "Write " CALCULATORS "DefaultResourceCalculator or " CALCULATORS
                  "DominantResourceCalculator",
                  "it has no class '%s'", class.text);
    else if (has_custom)
        ys_refuse(reader, class.setting ? class.setting : &unset,
                  "Set it to " CALCULATORS "DominantResourceCalculator",
                  "the default calculator counts only memory, but the cluster has %s",
                  ys_resource_name(config, YS_FIRST_CUSTOM));
    return has_custom;
}

/* The ResourceManager checks requests against the maximum in yarn-site.xml, while the queues start
 * from the one that the scheduler sees. So there are two. */
void ys_read_resource_keys(YsReader *reader, YsConfig *config)
{
    YsCalculator *calculator = &config->calculator;
    YsValue declared = ys_read_site(reader, TYPES);
    check_declaration(reader, declared);
    calculator->is_dominant = reads_as_dominant(reader, config, declared);
    calculator->n_custom = (uint8_t)config->cluster.resources.count;
    calculator->has_nan_ratios = !config->version->divides_zero_safely;
    order_customs(config);
    for (int i = 0; i < YS_FIRST_CUSTOM; i++) {
        calculator->minimum_allocation.value[i] = read_min_allocation(reader, &MANDATORY[i]);
        config->max_allocation.value[i] = read_max_allocation(reader, ys_read_site, &MANDATORY[i]);
        config->queue_max_allocation.value[i] =
            read_max_allocation(reader, ys_read_key, &MANDATORY[i]);
    }
    for (int i = YS_FIRST_CUSTOM; i < ys_count_resources(calculator); i++)
        read_custom(reader, config, i);
}
