/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes a Hadoop key apart into its queue, template, label or user, and name, and tells whether
 * such a queue can exist. */
#include "sim/scenario/keys/hadoop_keys.h"

#include "base/text/split.h"
#include "base/text/suggest.h"

/* --- Declared queues --- */

const YsSetting *ys_queue_setting(const YsSettings *settings, const char *queue, const char *name)
{
    g_autofree char *key = g_strconcat(YS_CAPACITY_PREFIX, queue, *queue ? "." : "", name, NULL);
    return ys_settings_get(settings, key);
}

static const char *value_of(const YsSettings *settings, const char *queue, const char *name)
{
    const YsSetting *setting = ys_queue_setting(settings, queue, name);
    return setting ? setting->value : "";
}

GStrv ys_declared_children(const YsSettings *settings, const char *queue)
{
    return ys_split_items(value_of(settings, queue, "queues"));
}

GStrv ys_declared_queues(const YsSettings *settings)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(paths, g_strdup("root"));
    for (guint i = 0; i < paths->len; i++) {
        /* A name listed twice on each level would otherwise double the list each time. */
        if (!g_hash_table_add(seen, paths->pdata[i]))
            continue;
        g_auto(GStrv) children = ys_declared_children(settings, paths->pdata[i]);
        for (char **child = children; *child; child++)
            g_ptr_array_add(paths, g_strconcat(paths->pdata[i], ".", *child, NULL));
    }
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

static bool is_true(const YsSettings *settings, const char *queue, const char *name)
{
    g_autofree char *value = g_strstrip(g_strdup(value_of(settings, queue, name)));
    return g_ascii_strcasecmp(value, "true") == 0;
}

/* It creates queues, or its list has a ${...} that is not expanded here. */
static bool may_have_any_child(const YsSettings *settings, const char *queue)
{
    return is_true(settings, queue, "auto-queue-creation-v2.enabled") ||
           is_true(settings, queue, "auto-create-child-queue.enabled") ||
           strstr(value_of(settings, queue, "queues"), "${");
}

/* Whether a list with commas has this name. It does not split the list, since it is called for each
 * of a parent's children, which may be thousands. */
static bool lists(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = length ? strstr(list, name) : NULL; at; at = strstr(at + 1, name)) {
        const char *before = at;
        const char *after = at + length;
        while (before > list && g_ascii_isspace(before[-1]))
            before--;
        while (g_ascii_isspace(*after))
            after++;
        if ((before == list || before[-1] == ',') && (*after == ',' || *after == '\0'))
            return !strchr(name, ',');
    }
    return false;
}

bool ys_queue_may_exist(const YsSettings *settings, const char *queue)
{
    g_auto(GStrv) names = g_strsplit(queue, ".", -1);
    if (g_strcmp0(names[0], "root") != 0)
        return false;
    g_autoptr(GString) parent = g_string_new("root");
    for (char **name = names + 1; *name; name++) {
        if (!lists(value_of(settings, parent->str, "queues"), *name))
            return g_str_equal(*name, "*") || may_have_any_child(settings, parent->str);
        g_string_append_printf(parent, ".%s", *name);
    }
    return true;
}

/* --- Keys --- */

const char *const *ys_hadoop_templates(void)
{
    static const char *const TEMPLATES[] = {
        "leaf-queue-template",
        "auto-queue-creation-v2.template",
        "auto-queue-creation-v2.leaf-template",
        "auto-queue-creation-v2.parent-template",
        NULL,
    };
    return TEMPLATES;
}

char *ys_hadoop_key_expand(const char *key)
{
    return g_strconcat(g_str_has_prefix(key, "yarn.") ? "" : YS_CAPACITY_PREFIX, key, NULL);
}

const char *ys_hadoop_key_shorten(const char *key)
{
    return g_str_has_prefix(key, YS_CAPACITY_PREFIX) ? key + strlen(YS_CAPACITY_PREFIX) : key;
}

static const YsCatalogueEntry *find_entry(const char *name, YsPlace place)
{
    for (const YsCatalogueEntry *entry = ys_catalogue(); entry->name; entry++) {
        if (!(entry->places & place))
            continue;
        if (strchr(entry->name, '*') ? g_pattern_match_simple(entry->name, name)
                                     : g_str_equal(entry->name, name))
            return entry;
    }
    return NULL;
}

/* What follows "SEGMENTS." at the start of the text, or NULL. */
static const char *after(const char *text, const char *segments)
{
    size_t length = strlen(segments);
    return g_str_has_prefix(text, segments) && text[length] == '.' ? text + length + 1 : NULL;
}

static bool match(const char *name, YsPlace place, YsHadoopKey *parsed)
{
    parsed->entry = find_entry(name, place);
    parsed->place = place;
    return parsed->entry != NULL;
}

/* Matches "MARKER.SUBJECT.NAME". A user's name may have dots; the names of these keys have none. */
static bool match_with_subject(const char *text, const char *marker, YsPlace place,
                               YsHadoopKey *parsed)
{
    const char *subject = after(text, marker);
    const char *dot = subject ? strrchr(subject, '.') : NULL;
    if (!dot || dot == subject || !match(dot + 1, place, parsed))
        return false;
    parsed->subject = g_strndup(subject, (gsize)(dot - subject));
    return true;
}

static bool match_in_queue(const char *text, YsHadoopKey *parsed)
{
    parsed->template = NULL;
    for (const char *const *template = ys_hadoop_templates(); *template; template ++) {
        const char *rest = after(text, *template);
        if (rest) {
            parsed->template = *template;
            text = rest;
            break;
        }
    }
    return match(text, YS_PLACE_QUEUE, parsed) ||
           match_with_subject(text, "accessible-node-labels", YS_PLACE_LABEL, parsed) ||
           match_with_subject(text, "user-settings", YS_PLACE_QUEUE_USER, parsed);
}

/* A queue's path has dots like the rest of the key, so each dot is tried in turn as its end. */
static bool match_scheduler_key(const char *text, YsHadoopKey *parsed)
{
    if (!after(text, "root"))
        return match(text, YS_PLACE_GLOBAL, parsed) ||
               match_with_subject(text, "user", YS_PLACE_USER, parsed);
    for (const char *dot = strchr(text, '.'); dot; dot = strchr(dot + 1, '.')) {
        if (match_in_queue(dot + 1, parsed)) {
            parsed->queue = g_strndup(text, (gsize)(dot - text));
            return true;
        }
    }
    return false;
}

bool ys_hadoop_key_parse(const char *key, YsHadoopKey *parsed)
{
    *parsed = (YsHadoopKey){.full = ys_hadoop_key_expand(key)};
    const char *shortened = ys_hadoop_key_shorten(parsed->full);
    bool is_known = shortened == parsed->full ? match(shortened, YS_PLACE_SITE, parsed)
                                              : match_scheduler_key(shortened, parsed);
    if (!is_known)
        ys_hadoop_key_clear(parsed);
    return is_known;
}

void ys_hadoop_key_clear(YsHadoopKey *parsed)
{
    g_free(parsed->full);
    g_free(parsed->queue);
    g_free(parsed->subject);
    *parsed = (YsHadoopKey){0};
}

/* In the form that the user chose, short or full. A short key may also be a slip for one of ours.
 */
static char *nearest_as_typed(const YsSettings *settings, const char *key)
{
    static const char *const OWN[] = {"load", "hadoop", "run.length", "run.warmup", NULL};
    bool is_likely = false;
    g_autofree char *nearest = ys_hadoop_key_suggest(settings, key, &is_likely);
    if (g_str_has_prefix(key, "yarn."))
        return g_steal_pointer(&nearest);
    if (!is_likely && (g_str_has_prefix(key, "stream") || g_str_has_prefix(key, "node")))
        return g_strdup(*key == 's' ? "stream.NAME.KEY" : "nodes.NAME.KEY");
    const char *own = ys_nearest(key, OWN);
    const char *shortened = ys_hadoop_key_shorten(nearest);
    bool is_own = !is_likely && ys_edit_distance(key, own) <= ys_edit_distance(key, shortened);
    return g_strdup(is_own ? own : shortened);
}

bool ys_hadoop_key_find(const YsSettings *settings, const char *key, YsOrigin origin,
                        YsHadoopKey *parsed, GError **error)
{
    bool is_known = ys_hadoop_key_parse(key, parsed);
    if (is_known && (!parsed->queue || ys_queue_may_exist(settings, parsed->queue)))
        return true;
    if (!error)
        return false; /* guessing is slow */
    g_autofree char *nearest = nearest_as_typed(settings, key);
    if (is_known)
        return ys_fail(error, origin, "%s: no queue %s is declared. Did you mean '%s'?", key,
                       parsed->queue, nearest);
    return ys_fail(error, origin,
                   "unknown key '%s': no version of Hadoop reads it for scheduling. Did you mean "
                   "'%s'?",
                   key, nearest);
}
