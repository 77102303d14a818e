/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/scenario/keys/resource_keys.h"

#include "base/text/split.h"

static const char *const PREFIXES[YS_N_HOLDERS] = {"", "am_", "task_"};
static const char *const GPU_ALIASES[YS_N_HOLDERS] = {"gpus", "am_gpus", "task_gpus"};

static void add_resource(GPtrArray *keys, const char *resource)
{
    for (guint i = 0; i < keys->len; i += YS_N_HOLDERS)
        if (g_str_equal(((const YsResourceKey *)keys->pdata[i])->resource, resource))
            return;
    if (keys->len > YS_MAX_DECLARED_RESOURCES * YS_N_HOLDERS)
        return;
    for (YsHolder holder = 0; holder < YS_N_HOLDERS; holder++) {
        YsResourceKey *key = g_new(YsResourceKey, 1);
        char *name = g_strconcat(PREFIXES[holder], resource, NULL);
        const char *alias = g_str_equal(resource, YS_GPU) ? GPU_ALIASES[holder] : NULL;
        *key = (YsResourceKey){{name, alias, YS_KIND_WHOLE, "0", 0, INT32_MAX},
                               holder,
                               name + strlen(PREFIXES[holder])};
        g_ptr_array_add(keys, key);
    }
}

static void free_key(void *key)
{
    g_free(ys_unconst(((YsResourceKey *)key)->info.name));
    g_free(key);
}

GPtrArray *ys_resource_keys_new(void)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(free_key);
    add_resource(keys, YS_GPU);
    return keys;
}

GStrv ys_declared_resources(const char *declaration)
{
    static const char *const MANDATORY[] = {"memory-mb", "memory", "vcores", NULL};
    g_auto(GStrv) items = ys_split_items(declaration);
    GStrv names = g_new0(char *, YS_MAX_DECLARED_RESOURCES + 1);
    size_t count = 0;
    for (char **item = items; *item && count < YS_MAX_DECLARED_RESOURCES; item++)
        if (!g_strv_contains(MANDATORY, *item) &&
            !g_strv_contains((const char *const *)names, *item))
            names[count++] = g_strdup(*item);
    return names;
}

void ys_resource_keys_add(GPtrArray *keys, const char *declaration)
{
    g_auto(GStrv) names = ys_declared_resources(declaration);
    for (char **name = names; *name; name++)
        add_resource(keys, *name);
}

void ys_resource_keys_add_all(GPtrArray *keys, const GPtrArray *others)
{
    for (guint i = 0; i < others->len; i += YS_N_HOLDERS)
        add_resource(keys, ((const YsResourceKey *)others->pdata[i])->resource);
}

static int folded(char letter)
{
    return letter == '-' ? '_' : g_ascii_tolower(letter);
}

/* Whether `rest` is a member's name, a dot and `name`. */
static bool ends_with(const char *rest, const char *name)
{
    if (!name || strlen(rest) < strlen(name) + 2)
        return false;
    const char *end = rest + strlen(rest) - strlen(name);
    size_t same = 0;
    while (name[same] && folded(name[same]) == folded(end[same]))
        same++;
    return end[-1] == '.' && !name[same];
}

const YsResourceKey *ys_resource_keys_find(const GPtrArray *keys, const char *key,
                                           const char **name)
{
    const char *of_nodes = ys_after_prefix(key, ys_section_prefix(YS_SECTION_NODES));
    const char *of_stream = ys_after_prefix(key, ys_section_prefix(YS_SECTION_STREAM));
    /* The last first, so that a resource that is declared as "gpus" keeps its name. */
    for (guint i = keys->len; i-- > 0;) {
        const YsResourceKey *found = keys->pdata[i];
        const char *rest = found->holder == YS_HELD_BY_NODE ? of_nodes : of_stream;
        *name = ends_with(rest, found->info.alias) ? found->info.alias : found->info.name;
        if (rest != key && ends_with(rest, *name))
            return found;
    }
    return NULL;
}

bool ys_is_like_resource_key(const char *name)
{
    return g_regex_match_simple(
        "^[\\w.-]+\\.[a-z]+/[a-z][\\w.-]*$|(^|\\.)(am|task)[_ ](gpu|fpga)s?$", name,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool ys_refuse_undeclared(const char *name, YsOrigin origin, GError **error)
{
    return ys_fail(
        error, origin,
        "'%.80s' names a resource that is not declared. List it under " YS_RESOURCE_TYPES_KEY
        " in resource-types.xml (yarn-site.xml does not count). For GPUs, 'gpus' and "
        "'task_gpus' need no declaration",
        name);
}
