/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What Hadoop demands of the capacities of a parent's children, taken together. */
#include "model/config/parts.h"

#define SUM_TOLERANCE 0.0005F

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
            if (!parent->terms[partition].is_configured)
                continue;
            const YsCapacityValue *capacity = &sibling->terms[partition].capacity;
            bool is_amount = counts_as_absolute(config, capacity);
            /* An amount hides the percentages before it. */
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
            ys_spec_child(family->parent, i)->terms[partition].capacity.setting;
        if (setting && (!latest || setting->layer >= latest->layer))
            latest = setting;
    }
    if (!latest)
        latest = family->parent->terms[partition].capacity.setting;
    return ys_blame(ys_spec_child(family->parent, 0), latest);
}

static float sum_of_fractions(const Family *family, int partition)
{
    float sum = 0;
    for (guint i = 0; i < family->parent->children->len; i++)
        sum += ys_spec_child(family->parent, i)->terms[partition].capacity.fraction;
    return sum;
}

static YsResource sum_of_amounts(const Family *family, int partition)
{
    YsResource sum = YS_NOTHING;
    for (guint i = 0; i < family->parent->children->len; i++)
        sum = ys_plus(sum, ys_spec_child(family->parent, i)->terms[partition].capacity.amount);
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
                               (double)child->terms[partition].capacity.fraction * 100);
    }
    if (family->parent->children->len > most_listed)
        g_string_append(list, ", ...");
    return g_string_free(list, FALSE);
}

static void refuse_sum(const Family *family, int partition)
{
    const YsQueueSpec *parent = family->parent;
    const char *label = family->config->partitions[partition].label;
    bool parent_has_none = parent->terms[partition].capacity.fraction == 0 &&
                           parent->terms[partition].capacity.weight < 0;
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
              family->config->version->has_weights
                  ? "Use one form for all of them, or set legacy-queue-mode.enabled to false"
                  : "Use one form for all of them",
              "%s %s", family->parent->path, cause);
}

static void check_amounts_fit(const Family *family, int partition)
{
    YsResource own = family->parent->terms[partition].capacity.amount;
    YsResource sum = sum_of_amounts(family, partition);
    if (!ys_is_nothing(own) && ys_compare(&family->config->calculator, YS_NOTHING, own, sum) < 0)
        ys_refuse(family->reader, family->parent->terms[partition].capacity.setting,
                  "Raise it, or lower the children's capacities",
                  "the children of %s add up to more: %" G_GINT64_FORMAT " MB and %" G_GINT64_FORMAT
                  " vcores",
                  family->parent->path, sum.memory, sum.vcores);
}

static bool is_sum_allowed(const Family *family, int partition, bool parent_is_percent)
{
    float sum = sum_of_fractions(family, partition);
    float own = family->parent->terms[partition].capacity.fraction;
    bool either_will_do = !parent_is_percent || family->parent->allows_zero_sum;
    if (!(fabsf(1 - sum) > SUM_TOLERANCE))
        return either_will_do || own != 0;
    return fabsf(sum) <= SUM_TOLERANCE && (either_will_do || own <= SUM_TOLERANCE);
}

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
        if (!parent->terms[partition].is_configured)
            continue;
        check_amounts_fit(family, partition);
        if (mode == YS_MODE_PERCENT && !is_sum_allowed(family, partition, own == YS_MODE_PERCENT))
            refuse_sum(family, partition);
    }
}

/* Before weights, one child with an amount switched off the check that percentages add up. */
static void check_without_weights(const Family *family)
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
        if (!parent->terms[partition].is_configured)
            continue;
        float sum = sum_of_fractions(family, partition);
        float own = parent->terms[partition].capacity.fraction;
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
            if (ys_spec_child(family->parent, i)->terms[partition].capacity.is_refused)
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
    if (config->version->has_weights)
        check_by_mode(&family);
    else
        check_without_weights(&family);
    parent->has_refused_split = reader->n_refusals > earlier_refusals;
}
