/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A queue's capacity, maximum and AM percent on each partition, and what Hadoop demands of them: of
 * one queue, and of a parent's children together. */
#include "model/config/internal.h"

#define SUM_TOLERANCE 0.0005F

/* --- One queue --- */

char *ys_labelled_name(const char *label, const char *name)
{
    return *label ? g_strconcat("accessible-node-labels.", label, ".", name, NULL) : g_strdup(name);
}

static YsValue labelled_value(const YsSpecReading *reading, const char *label, const char *name)
{
    if (!*label)
        return ys_own(reading, name);
    g_autofree char *labelled = ys_labelled_name(label, name);
    return ys_own(reading, labelled);
}

/* The most specific key wins: the label's, the queue's, then the scheduler's. A flexible leaf
 * ignores the scheduler's, and has 1 by default. */
static void read_am_percent(const YsSpecReading *reading, const char *label,
                            YsQueuePartitionSpec *own)
{
    const char *name = "maximum-am-resource-percent";
    bool has_own_default = reading->spec->is_flexible && ys_spec_is_leaf(reading->spec);
    YsValue choices[] = {
        has_own_default ? YS_UNSET : ys_scheduler_wide(reading, name),
        ys_own(reading, name),
        *label ? labelled_value(reading, label, name) : YS_UNSET,
    };
    own->am_percent = has_own_default ? 1 : 0.1F;
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        own->am_percent = ys_value_float(reading->reader, choices[i], own->am_percent);
        if (choices[i].text)
            own->am_percent_setting = choices[i].setting;
    }
}

static int count_unit(const YsConfig *config, const YsCapacityValue *capacity, YsUnit unit)
{
    int count = 0;
    for (int i = 0; i < ys_count_resources(&config->calculator); i++)
        count += capacity->vector[i].unit == unit;
    return count;
}

/* A flexible queue that is given no capacity has the weight 1. In the oldest version, root's
 * capacity on a label is read like any queue's. */
static void read_values(const YsSpecReading *reading, const char *label, YsQueuePartitionSpec *own)
{
    bool is_fixed = !*label || reading->config->version->root_has_all_of_each_label;
    YsCapacityPlace place = {.is_labelled = *label != '\0',
                             .is_root = !reading->spec->parent && is_fixed};
    own->capacity =
        ys_capacity_value_read(reading, labelled_value(reading, label, "capacity"), place);
    place.is_maximum = true;
    own->maximum =
        ys_capacity_value_read(reading, labelled_value(reading, label, "maximum-capacity"), place);
    if (reading->spec->is_flexible && !own->capacity.has_vector) {
        ys_capacity_fill_vector(&own->capacity, YS_UNIT_WEIGHT, 1);
        own->capacity.has_vector = true;
        ys_capacity_fill_vector(&own->maximum, YS_UNIT_PERCENT, 100);
    }
    if (reading->config->uses_vectors && own->capacity.has_vector && !place.is_root &&
        count_unit(reading->config, &own->maximum, YS_UNIT_WEIGHT) > 0)
        ys_refuse(reading->reader, own->maximum.setting, "Give percentages or amounts",
                  "a maximum cannot be a weight");
}

/* With no nodes yet to take shares of, Hadoop compares amounts part by part. */
static bool exceeds(const YsSpecReading *reading, YsResource amount, YsResource most)
{
    return !ys_is_nothing(most) &&
           ys_compare(&reading->config->calculator, YS_NOTHING, amount, most) > 0;
}

/* Amounts must nest: capacity <= maximum <= the parent's maximum. A queue with an amount and no
 * maximum takes its parent's. */
static void check_amounts(const YsSpecReading *reading, int partition)
{
    const YsQueueSpec *spec = reading->spec;
    YsQueuePartitionSpec *own = &spec->partition_specs[partition];
    YsResource parent_most =
        spec->parent ? spec->parent->partition_specs[partition].maximum.amount : YS_NOTHING;
    if (exceeds(reading, own->maximum.amount, parent_most))
        ys_refuse(reading->reader, own->maximum.setting, "Lower it, or raise the parent's",
                  "it is above the maximum-capacity of the parent of %s", spec->path);
    YsResource stated_most = own->maximum.amount;
    if (ys_is_nothing(stated_most) && !ys_is_nothing(own->capacity.amount))
        own->maximum.amount = parent_most;
    if (exceeds(reading, own->capacity.amount,
                reading->config->version->checks_inherited_maximum ? own->maximum.amount
                                                                   : stated_most))
        ys_refuse(reading->reader, own->capacity.setting, "Lower it, or raise maximum-capacity",
                  "it is above the maximum of %s", spec->path);
}

/* The product of the fractions from root down: Hadoop's absolute capacity, or absolute maximum. */
static float of_cluster(const YsQueueSpec *spec, int partition, bool maximum)
{
    const YsQueuePartitionSpec *own = &spec->partition_specs[partition];
    float fraction = MAX(0, maximum ? own->maximum.fraction : own->capacity.fraction);
    return spec->parent ? fraction * of_cluster(spec->parent, partition, maximum) : fraction;
}

static void check_capacity_within_maximum(const YsSpecReading *reading, int partition)
{
    const YsQueueSpec *spec = reading->spec;
    float capacity = of_cluster(spec, partition, false);
    float maximum = of_cluster(spec, partition, true);
    if (capacity > maximum)
        ys_refuse(reading->reader, ys_blame(spec, spec->partition_specs[partition].maximum.setting),
                  "Raise maximum-capacity to at least the queue's capacity",
                  "%s is promised %g%% of the partition but capped at %g%%", spec->path,
                  (double)capacity * 100, (double)maximum * 100);
}

static bool is_absolute(const YsConfig *config, const YsCapacityValue *capacity)
{
    if (config->uses_vectors)
        return capacity->has_vector && count_unit(config, capacity, YS_UNIT_AMOUNT) ==
                                           ys_count_resources(&config->calculator);
    return config->version->absolute_queue_by_syntax ? capacity->looks_absolute
                                                     : !ys_is_nothing(capacity->amount);
}

static void check_one_mode(const YsSpecReading *reading, int partition)
{
    const YsQueueSpec *spec = reading->spec;
    const YsCapacityValue *capacity = &spec->partition_specs[partition].capacity;
    if (spec->parent && !reading->config->uses_vectors &&
        is_absolute(reading->config, capacity) != spec->is_absolute)
        ys_refuse(reading->reader,
                  ys_blame(spec, capacity->setting ? capacity->setting
                                                   : spec->partition_specs[0].capacity.setting),
                  "Give its capacity in the same form on the default partition and on every label",
                  "%s mixes amounts with percentages or weights", spec->path);
}

/* A queue is configured for a label if any key has "accessible-node-labels.LABEL." after its path,
 * or after that of its template. Returns a bool for each partition, or NULL if there is no such
 * key. */
static const bool *configured_partitions(const YsSpecReading *reading)
{
    const YsQueueSpec *spec = reading->spec;
    GHashTable *by_scope = reading->config->labels_by_scope;
    if (!spec->parent && reading->config->version->root_has_every_label)
        return g_hash_table_lookup(by_scope, "");
    const bool *from_template = NULL;
    if (spec->parent && ys_spec_is_created(spec)) {
        const char *template =
            spec->is_flexible ? "auto-queue-creation-v2.template" : "leaf-queue-template";
        g_autofree char *scope = g_strconcat(spec->parent->path, ".", template, NULL);
        from_template = g_hash_table_lookup(by_scope, scope);
    }
    return from_template ? from_template : g_hash_table_lookup(by_scope, spec->path);
}

static void read_partition(const YsSpecReading *reading, int partition)
{
    YsQueueSpec *spec = reading->spec;
    YsQueuePartitionSpec *own = &spec->partition_specs[partition];
    const char *label = reading->config->partitions[partition].label;
    own->is_configured = true;
    if (spec->kind == YS_QUEUE_PLAN_LEAF) {
        own->capacity =
            (YsCapacityValue){.fraction = 1, .weight = YS_NO_WEIGHT, .has_vector = true};
        ys_capacity_fill_vector(&own->capacity, YS_UNIT_PERCENT, 100);
        own->maximum = own->capacity;
        return;
    }
    read_values(reading, label, own);
    read_am_percent(reading, label, own);
    if (partition == YS_DEFAULT_PARTITION)
        spec->is_absolute = spec->parent && is_absolute(reading->config, &own->capacity);
    check_one_mode(reading, partition);
    check_amounts(reading, partition);
    if (!reading->config->version->allows_capacity_above_maximum)
        check_capacity_within_maximum(reading, partition);
}

void ys_read_capacities(const YsSpecReading *reading)
{
    YsQueueSpec *spec = reading->spec;
    const YsConfig *config = reading->config;
    const bool *configured =
        spec->kind == YS_QUEUE_PLAN_LEAF ? NULL : configured_partitions(reading);
    spec->partition_specs = g_new0(YsQueuePartitionSpec, config->n_partitions);
    for (int i = 0; i < config->n_partitions; i++) {
        spec->partition_specs[i].is_accessible =
            ys_spec_can_access(spec, config->partitions[i].label);
        spec->partition_specs[i].capacity.weight = YS_NO_WEIGHT;
        if (i == YS_DEFAULT_PARTITION || (configured && configured[i]))
            read_partition(reading, i);
    }
}

/* --- Siblings --- */

typedef struct {
    YsReader *reader;
    const YsConfig *config;
    const YsQueueSpec *parent;
} Family;

static bool counts_as_absolute(const YsConfig *config, const YsCapacityValue *capacity)
{
    return config->version->absolute_mode_by_syntax ? capacity->looks_absolute
                                                    : !ys_is_nothing(capacity->amount);
}

YsCapacityMode ys_capacity_mode(const YsConfig *config, const YsQueueSpec *parent,
                                const GPtrArray *siblings)
{
    bool has_percent = false;
    bool has_weight = siblings->len == 0;
    bool has_amount = false;
    for (guint i = 0; i < siblings->len; i++) {
        const YsQueueSpec *sibling = g_ptr_array_index(siblings, i);
        has_weight |= sibling->is_flexible;
        for (int partition = 0; partition < config->n_partitions; partition++) {
            if (!parent->partition_specs[partition].is_configured)
                continue;
            const YsCapacityValue *capacity = &sibling->partition_specs[partition].capacity;
            bool is_amount = counts_as_absolute(config, capacity);
            /* Hadoop forgets the percentages so far when it meets an amount, so their order
             * matters. */
            has_percent = !is_amount && (has_percent || capacity->fraction > 0);
            has_weight |= capacity->weight >= 0;
            has_amount |= is_amount;
        }
    }
    const YsQueueSpec *first = siblings->len > 0 ? g_ptr_array_index(siblings, 0) : NULL;
    if (has_percent + has_weight + has_amount > 1 && first && first->parent)
        return YS_MODE_MIXED;
    if (has_weight)
        return YS_MODE_WEIGHT;
    return has_amount ? YS_MODE_ABSOLUTE : YS_MODE_PERCENT;
}

/* The children's capacity that was set last, since that is the likeliest edit. */
static const YsSetting *latest_capacity(const Family *family, int partition)
{
    const YsSetting *latest = NULL;
    for (guint i = 0; i < family->parent->children->len; i++) {
        const YsSetting *setting =
            ys_spec_child(family->parent, i)->partition_specs[partition].capacity.setting;
        if (setting && (!latest || setting->layer >= latest->layer))
            latest = setting;
    }
    if (!latest)
        latest = family->parent->partition_specs[partition].capacity.setting;
    return ys_blame(ys_spec_child(family->parent, 0), latest);
}

static float sum_of_fractions(const Family *family, int partition)
{
    float sum = 0;
    for (guint i = 0; i < family->parent->children->len; i++)
        sum += ys_spec_child(family->parent, i)->partition_specs[partition].capacity.fraction;
    return sum;
}

static YsResource sum_of_amounts(const Family *family, int partition)
{
    YsResource sum = YS_NOTHING;
    for (guint i = 0; i < family->parent->children->len; i++)
        sum = ys_plus(sum,
                      ys_spec_child(family->parent, i)->partition_specs[partition].capacity.amount);
    return sum;
}

static char *list_fractions(const Family *family, int partition)
{
    const guint most_listed = 8;
    GString *list = g_string_new("");
    for (guint i = 0; i < MIN(family->parent->children->len, most_listed); i++) {
        const YsQueueSpec *child = ys_spec_child(family->parent, i);
        g_string_append_printf(list, "%s%s %g", i > 0 ? ", " : "",
                               *child->name ? child->name : "''",
                               (double)child->partition_specs[partition].capacity.fraction * 100);
    }
    if (family->parent->children->len > most_listed)
        g_string_append(list, ", ...");
    return g_string_free(list, FALSE);
}

static void refuse_sum(const Family *family, int partition)
{
    const YsQueueSpec *parent = family->parent;
    const char *label = family->config->partitions[partition].label;
    bool parent_has_none = parent->partition_specs[partition].capacity.fraction == 0 &&
                           parent->partition_specs[partition].capacity.weight < 0;
    g_autofree char *list = list_fractions(family, partition);
    g_autofree char *name = ys_labelled_name(label, "capacity");
    g_autofree char *fix =
        parent_has_none
            ? g_strdup_printf(
                  "Give %s a %s above 0 and make them add up to 100, or make them all 0",
                  parent->path, name)
            : g_strdup_printf("Make their %s values add up to 100", name);
    if (!*ys_spec_child(parent, 0)->name) {
        ys_refuse(family->reader, ys_spec_child(parent, 0)->declaration,
                  "List the queues' names, or remove the key",
                  "a value of spaces declares a queue with an empty name");
        return;
    }
    ys_refuse(family->reader, latest_capacity(family, partition), fix,
              "the capacities of the children of %s%s%s add up to %g (%s)%s", parent->path,
              *label ? " on label " : "", label, (double)sum_of_fractions(family, partition) * 100,
              list, parent_has_none ? ", and it has none itself" : "");
}

static void refuse_mode(const Family *family, const char *cause)
{
    ys_refuse(family->reader, latest_capacity(family, YS_DEFAULT_PARTITION),
              family->config->version->has_capacity_vectors
                  ? "Use one form for all of them, or set legacy-queue-mode.enabled to false"
                  : "Use one form for all of them",
              "%s %s", family->parent->path, cause);
}

static void check_amounts_fit(const Family *family, int partition)
{
    YsResource own = family->parent->partition_specs[partition].capacity.amount;
    YsResource sum = sum_of_amounts(family, partition);
    if (ys_is_nothing(own) || ys_compare(&family->config->calculator, YS_NOTHING, own, sum) >= 0)
        return;
    g_autofree char *amounts = ys_list_amounts(family->config, sum);
    ys_refuse(family->reader, family->parent->partition_specs[partition].capacity.setting,
              "Raise it, or lower the children's capacities",
              "the children of %s add up to more: %s", family->parent->path, amounts);
}

/* Percentages add up to 100 under a parent that has capacity, and to 0 under one that has none.
 * Either will do if the parent has a weight, or allow-zero-capacity-sum. */
static bool is_sum_allowed(const Family *family, int partition, bool parent_is_percent)
{
    float sum = sum_of_fractions(family, partition);
    float own = family->parent->partition_specs[partition].capacity.fraction;
    bool either_will_do = !parent_is_percent || family->parent->allows_zero_sum;
    if (!(fabsf(1 - sum) > SUM_TOLERANCE))
        return either_will_do || own != 0;
    return fabsf(sum) <= SUM_TOLERANCE && (either_will_do || own <= SUM_TOLERANCE);
}

/* Siblings use one form on all labels. Amounts go with amounts in the parent, except under root. */
static void check_by_mode(const Family *family)
{
    const YsQueueSpec *parent = family->parent;
    g_autoptr(GPtrArray) itself = g_ptr_array_new();
    g_ptr_array_add(itself, ys_unconst(parent));
    YsCapacityMode own = ys_capacity_mode(family->config, parent, itself);
    YsCapacityMode mode = ys_capacity_mode(family->config, parent, parent->children);
    if (mode == YS_MODE_MIXED || own == YS_MODE_MIXED) {
        refuse_mode(family, "or its children mix percentages, weights and amounts");
        return;
    }
    if (parent->parent && (mode == YS_MODE_ABSOLUTE) != (own == YS_MODE_ABSOLUTE)) {
        refuse_mode(family, "and its children must all give amounts, or none");
        return;
    }
    for (int partition = 0; partition < family->config->n_partitions; partition++) {
        if (!parent->partition_specs[partition].is_configured)
            continue;
        check_amounts_fit(family, partition);
        if (mode == YS_MODE_PERCENT && !is_sum_allowed(family, partition, own == YS_MODE_PERCENT))
            refuse_sum(family, partition);
    }
}

/* Versions without modes check less: a single child with an amount switches off the check that the
 * percentages add up. */
static void check_sums(const Family *family)
{
    const YsQueueSpec *parent = family->parent;
    for (guint i = 0; parent->parent && i < parent->children->len; i++) {
        if (ys_spec_child(parent, i)->is_absolute != parent->is_absolute) {
            refuse_mode(family, "and its children must all give amounts, or none");
            return;
        }
    }
    bool has_amounts = !ys_is_nothing(sum_of_amounts(family, YS_DEFAULT_PARTITION));
    for (int partition = 0; partition < family->config->n_partitions; partition++) {
        if (!parent->partition_specs[partition].is_configured)
            continue;
        float sum = sum_of_fractions(family, partition);
        float own = parent->partition_specs[partition].capacity.fraction;
        if (own > 0 ? !has_amounts && fabsf(1 - sum) > SUM_TOLERANCE : sum > 0)
            refuse_sum(family, partition);
        check_amounts_fit(family, partition);
    }
}

/* A capacity that could not be read would make a wrong sum as well, which is not worth saying. */
static bool has_refused_capacity(const Family *family)
{
    for (guint i = 0; i < family->parent->children->len; i++)
        for (int partition = 0; partition < family->config->n_partitions; partition++)
            if (ys_spec_child(family->parent, i)->partition_specs[partition].capacity.is_refused)
                return true;
    return false;
}

void ys_check_children(YsReader *reader, const YsConfig *config, YsQueueSpec *parent)
{
    Family family = {reader, config, parent};
    reader->queue = parent->path;
    parent->has_refused_split = has_refused_capacity(&family);
    if (config->uses_vectors || parent->children->len == 0 || parent->has_refused_split)
        return;
    unsigned earlier_refusals = reader->n_refusals;
    if (config->version->checks_capacity_modes)
        check_by_mode(&family);
    else
        check_sums(&family);
    parent->has_refused_split = reader->n_refusals > earlier_refusals;
}
