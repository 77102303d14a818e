/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each key has a chain of its definitions, and knows the one in effect in each of Hadoop's two
 * views: yarn-site.xml alone, and capacity-scheduler.xml laid over that. */
#include "base/settings.h"

#include <string.h>

#include "base/containers/pool.h"
#include "base/types.h"

enum {
    N_ENDINGS = 1024
};

/* Definitions never change once they are put, so a copy of a table shares those that it found. */
typedef struct Store Store;
struct Store {
    Store *inherited;
    YsPool definitions;
    GStringChunk *strings;
    const char *latest_file;
};

/* All that is known of one key. It is all NULL once the key has been unset. */
typedef struct {
    const YsSetting *latest;
    const YsSetting *in_effect;
    const YsSetting *in_effect_on_site;
} Entry;

struct YsSettings {
    Store *store;
    GArray *entries;            /* in the order in which the keys first appeared */
    GHashTable *positions;      /* key to the position of its entry, from 1 */
    bool has_ending[N_ENDINGS]; /* by the hash of what follows a key's last dot */
};

static Store *store_new(Store *inherited)
{
    Store *store = g_atomic_rc_box_new0(Store);
    store->inherited = inherited ? g_atomic_rc_box_acquire(inherited) : NULL;
    store->definitions.record_size = sizeof(YsSetting);
    store->strings = g_string_chunk_new(16384);
    return store;
}

static void clear_store(void *data)
{
    Store *store = data;
    ys_pool_clear(&store->definitions);
    g_string_chunk_free(store->strings);
    if (store->inherited)
        g_atomic_rc_box_release_full(store->inherited, clear_store);
}

static YsSetting *store_definition(Store *store, const YsSetting *definition)
{
    YsSetting *copy = ys_pool_take(&store->definitions);
    *copy = *definition;
    copy->key = g_string_chunk_insert(store->strings, definition->key);
    if (definition->value)
        copy->value = g_string_chunk_insert(store->strings, definition->value);
    const char *file = definition->origin.file;
    if (file && g_strcmp0(file, store->latest_file) != 0)
        store->latest_file = g_string_chunk_insert_const(store->strings, file);
    copy->origin.file = file ? store->latest_file : NULL;
    return copy;
}

static YsSettings *settings_new(Store *inherited)
{
    YsSettings *settings = g_new0(YsSettings, 1);
    settings->store = store_new(inherited);
    settings->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    settings->positions = g_hash_table_new(g_str_hash, g_str_equal);
    return settings;
}

YsSettings *ys_settings_new(void)
{
    return settings_new(NULL);
}

static size_t ending_of(const char *key)
{
    const char *dot = strrchr(key, '.');
    return g_str_hash(dot ? dot + 1 : key) % N_ENDINGS;
}

static Entry *add_entry(YsSettings *settings, const char *key, Entry entry)
{
    GArray *entries = g_array_append_val(settings->entries, entry);
    g_hash_table_insert(settings->positions, ys_unconst(key), GUINT_TO_POINTER(entries->len));
    return &g_array_index(entries, Entry, entries->len - 1);
}

static Entry *find_entry(const YsSettings *settings, const char *key)
{
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(settings->positions, key));
    return position ? &g_array_index(settings->entries, Entry, position - 1) : NULL;
}

YsSettings *ys_settings_copy(const YsSettings *settings)
{
    YsSettings *copy = settings_new(settings->store);
    memcpy(copy->has_ending, settings->has_ending, sizeof copy->has_ending);
    for (guint i = 0; i < settings->entries->len; i++) {
        Entry entry = g_array_index(settings->entries, Entry, i);
        if (entry.latest)
            add_entry(copy, entry.latest->key, entry);
    }
    return copy;
}

void ys_settings_free(YsSettings *settings)
{
    if (!settings)
        return;
    g_hash_table_unref(settings->positions);
    g_array_unref(settings->entries);
    g_atomic_rc_box_release_full(settings->store, clear_store);
    g_free(settings);
}

/* Whether a definition that is read later takes the place of the one in effect so far. */
static bool replaces(const YsSetting *later, const YsSetting *earlier)
{
    if (!earlier || later->layer == YS_LAYER_OWN)
        return true;
    /* Hadoop loads the site first, so a final there holds against capacity-scheduler.xml. */
    if (later->layer < earlier->layer)
        return later->is_final && earlier->layer != YS_LAYER_OWN;
    return !earlier->is_final;
}

/* An empty final property has no value to give: it freezes the one that it finds. */
static const YsSetting *choose(YsSetting *later, const YsSetting *earlier)
{
    if (!replaces(later, earlier))
        return earlier;
    if (!later->value && earlier && earlier->layer <= later->layer)
        later->value = earlier->value;
    return later;
}

void ys_settings_put(YsSettings *settings, const YsSetting *definition)
{
    YsSetting *copy = store_definition(settings->store, definition);
    Entry *entry = find_entry(settings, copy->key);
    if (!entry)
        entry = add_entry(settings, copy->key, (Entry){0});
    settings->has_ending[ending_of(copy->key)] = true;
    copy->earlier = entry->latest;
    entry->latest = copy;
    entry->in_effect = choose(copy, entry->in_effect);
    if (copy->layer != YS_LAYER_SCHEDULER)
        entry->in_effect_on_site = choose(copy, entry->in_effect_on_site);
}

void ys_settings_unset(YsSettings *settings, const char *key)
{
    Entry *entry = find_entry(settings, key);
    if (!entry)
        return;
    *entry = (Entry){0};
    g_hash_table_remove(settings->positions, key);
}

bool ys_settings_may_end_with(const YsSettings *settings, const char *name)
{
    return settings->has_ending[ending_of(name)];
}

static const YsSetting *with_value(const YsSetting *setting)
{
    return setting && setting->value ? setting : NULL;
}

const YsSetting *ys_settings_get(const YsSettings *settings, const char *key)
{
    const Entry *entry = find_entry(settings, key);
    return entry ? with_value(entry->in_effect) : NULL;
}

const YsSetting *ys_settings_get_site(const YsSettings *settings, const char *key)
{
    const Entry *entry = find_entry(settings, key);
    return entry ? with_value(entry->in_effect_on_site) : NULL;
}

const YsSetting *ys_settings_history(const YsSettings *settings, const char *key)
{
    const Entry *entry = find_entry(settings, key);
    return entry ? entry->latest : NULL;
}

GPtrArray *ys_settings_list(const YsSettings *settings, const char *prefix)
{
    GPtrArray *found = g_ptr_array_new();
    size_t length = strlen(prefix);
    for (guint i = 0; i < settings->entries->len; i++) {
        const YsSetting *in_effect =
            with_value(g_array_index(settings->entries, Entry, i).in_effect);
        if (in_effect && strncmp(in_effect->key, prefix, length) == 0)
            g_ptr_array_add(found, ys_unconst(in_effect));
    }
    return found;
}

GPtrArray *ys_settings_list_definitions(const YsSettings *settings)
{
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < settings->entries->len; i++) {
        const YsSetting *definition = g_array_index(settings->entries, Entry, i).latest;
        for (gint first = (gint)all->len; definition; definition = definition->earlier)
            g_ptr_array_insert(all, first, ys_unconst(definition));
    }
    return all;
}
