/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists the settings and the limits of leaf queues in which two scenarios differ. */
#include "sim/study/compare/differences.h"

#include <math.h>

#include "model/scheduler.h"
#include "sim/scenario/keys/own_keys.h"

/* One of our own keys may go by either of two names, such as `memory` and `memory_mb`. */
static const YsSetting *find(const YsScenario *scenario, const YsSetting *like)
{
    const YsSettings *settings = ys_draft_settings(scenario->draft);
    const YsSetting *found = ys_settings_get(settings, like->key);
    g_auto(YsOwnKey) key = {0};
    if (found || !ys_is_own_key(like->key) ||
        !ys_draft_parse_key(scenario->draft, like->key, like->origin, &key, NULL) ||
        !key.info->alias)
        return found;
    g_autofree char *name = ys_own_key_sibling(&key, key.info->name);
    g_autofree char *alias = ys_own_key_sibling(&key, key.info->alias);
    return ys_settings_get(settings, g_str_equal(name, like->key) ? alias : name);
}

static YsSettingChange change_of(const char *key, const YsSetting *before, const YsSetting *after)
{
    return (YsSettingChange){
        .key = key,
        .values = {before ? before->value : NULL, after ? after->value : NULL},
        .origins = {before ? before->origin : YS_NOWHERE, after ? after->origin : YS_NOWHERE},
    };
}

/* A version is in effect even where none is set, and has several spellings. */
static void add_version(GArray *changes, const YsScenario *before, const YsScenario *after)
{
    YsSettingChange change =
        change_of("hadoop", ys_settings_get(ys_draft_settings(before->draft), "hadoop"),
                  ys_settings_get(ys_draft_settings(after->draft), "hadoop"));
    change.values[YS_BEFORE] = before->version->name;
    change.values[YS_AFTER] = after->version->name;
    if (before->version != after->version)
        g_array_append_val(changes, change);
}

static void add_present(GArray *changes, const YsSetting *setting, const YsScenario *before,
                        const YsScenario *after)
{
    YsSettingChange change = change_of(setting->key, find(before, setting), setting);
    if (g_strcmp0(change.values[YS_BEFORE], setting->value) == 0) {
        if (before->version == after->version)
            return;
        change.is_ignored[YS_BEFORE] = !ys_config_reads(before->config, setting->key);
        change.is_ignored[YS_AFTER] = !ys_config_reads(after->config, setting->key);
        if (change.is_ignored[YS_BEFORE] == change.is_ignored[YS_AFTER])
            return;
    }
    g_array_append_val(changes, change);
}

static int named_first(const void *one, const void *other)
{
    return (g_strcmp0(((const YsSettingChange *)other)->origins[YS_AFTER].file, "--with") == 0) -
           (g_strcmp0(((const YsSettingChange *)one)->origins[YS_AFTER].file, "--with") == 0);
}

GArray *ys_setting_changes_list(const YsScenario *before, const YsScenario *after)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(YsSettingChange));
    add_version(changes, before, after);
    g_autoptr(GPtrArray) present = ys_settings_list(ys_draft_settings(after->draft), "");
    for (guint i = 0; i < present->len; i++) {
        const YsSetting *setting = present->pdata[i];
        if (!g_str_equal(setting->key, "hadoop"))
            add_present(changes, setting, before, after);
    }
    g_autoptr(GPtrArray) former = ys_settings_list(ys_draft_settings(before->draft), "");
    for (guint i = 0; i < former->len; i++) {
        const YsSetting *setting = former->pdata[i];
        YsSettingChange removal = change_of(setting->key, setting, NULL);
        if (!g_str_equal(setting->key, "hadoop") && !find(after, setting))
            g_array_append_val(changes, removal);
    }
    g_array_sort(changes, named_first);
    return changes;
}

/* The limits of one configuration, by place. */
typedef struct {
    GArray *leaves;
    GHashTable *by_place;
    GHashTable *by_queue; /* to its first partition */
} Index;

static guint hash_place(const void *data)
{
    const YsLeafLimits *leaf = data;
    return (31 * g_str_hash(leaf->queue)) + g_str_hash(leaf->partition);
}

static gboolean is_same_place(const void *a, const void *b)
{
    const YsLeafLimits *one = a;
    const YsLeafLimits *other = b;
    return g_str_equal(one->queue, other->queue) && g_str_equal(one->partition, other->partition);
}

/* Empty for NULL. */
static Index index_of(const YsConfig *config)
{
    Index index = {
        config ? ys_leaf_limits_list(config) : g_array_new(FALSE, FALSE, sizeof(YsLeafLimits)),
        g_hash_table_new(hash_place, is_same_place),
        g_hash_table_new(g_str_hash, g_str_equal),
    };
    for (guint i = index.leaves->len; i-- > 0;) {
        YsLeafLimits *leaf = &g_array_index(index.leaves, YsLeafLimits, i);
        g_hash_table_add(index.by_place, leaf);
        g_hash_table_insert(index.by_queue, leaf->queue, leaf);
    }
    return index;
}

static void clear_index(Index *index)
{
    g_hash_table_unref(index->by_queue);
    g_hash_table_unref(index->by_place);
    g_array_unref(index->leaves);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Index, clear_index)

static const YsLeafLimits *look_up(const Index *index, const YsLeafLimits *place,
                                   YsAllowance allowance)
{
    return allowance < YS_ALLOWANCE_MIN_MEMORY ? g_hash_table_lookup(index->by_queue, place->queue)
                                               : g_hash_table_lookup(index->by_place, place);
}

static double value_at(const Index *index, const YsLeafLimits *place, YsAllowance allowance)
{
    const YsLeafLimits *leaf = look_up(index, place, allowance);
    if (!leaf)
        return (double)NAN;
    const int64_t values[YS_N_ALLOWANCES] = {
        [YS_ALLOWANCE_APPS] = leaf->max_apps,
        [YS_ALLOWANCE_USER_APPS] = leaf->max_apps_per_user,
        [YS_ALLOWANCE_MIN_MEMORY] = leaf->min.memory,
        [YS_ALLOWANCE_MIN_VCORES] = leaf->min.vcores,
        [YS_ALLOWANCE_MAX_MEMORY] = leaf->max.memory,
        [YS_ALLOWANCE_MAX_VCORES] = leaf->max.vcores,
        [YS_ALLOWANCE_AM_MEMORY] = leaf->am_limit.memory,
        [YS_ALLOWANCE_AM_VCORES] = leaf->am_limit.vcores,
        [YS_ALLOWANCE_USER_AM_MEMORY] = leaf->user_am_limit.memory,
        [YS_ALLOWANCE_USER_AM_VCORES] = leaf->user_am_limit.vcores,
    };
    return (double)values[allowance];
}

static void clear_change(void *data)
{
    YsLimitChange *change = data;
    g_free(change->queue);
    g_free(change->partition);
}

/* Each limit is listed once: from the side before if it is there, and at its first partition. */
static void add_leaf(GArray *changes, const YsLeafLimits *leaf, const Index *sides,
                     const Index *version_alone)
{
    for (YsAllowance allowance = 0; allowance < YS_N_ALLOWANCES; allowance++) {
        const YsLeafLimits *first = look_up(&sides[YS_BEFORE], leaf, allowance);
        double before = value_at(&sides[YS_BEFORE], leaf, allowance);
        double after = value_at(&sides[YS_AFTER], leaf, allowance);
        if (leaf != (first ? first : look_up(&sides[YS_AFTER], leaf, allowance)) || before == after)
            continue;
        YsLimitChange change = {
            .queue = g_strdup(leaf->queue),
            .partition = g_strdup(allowance < YS_ALLOWANCE_MIN_MEMORY ? "" : leaf->partition),
            .allowance = allowance,
            .values = {before, after},
            .is_by_version = value_at(version_alone, leaf, allowance) == after,
        };
        g_array_append_val(changes, change);
    }
}

GArray *ys_limit_changes_list(const YsScenario *before, const YsScenario *after)
{
    g_autoptr(YsConfig) upgraded = NULL;
    if (before->version != after->version)
        upgraded = ys_config_new(ys_draft_settings(before->draft), after->version, before->cluster,
                                 NULL, NULL);
    g_auto(Index) version_alone = index_of(upgraded);
    g_auto(Index) earlier = index_of(before->config);
    g_auto(Index) later = index_of(after->config);
    const Index sides[YS_N_SIDES] = {earlier, later};
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(YsLimitChange));
    g_array_set_clear_func(changes, clear_change);
    for (YsSide side = 0; side < YS_N_SIDES; side++) {
        const GArray *leaves = sides[side].leaves;
        for (guint i = 0; i < leaves->len; i++)
            add_leaf(changes, &g_array_index(leaves, YsLeafLimits, i), sides, &version_alone);
    }
    return changes;
}
