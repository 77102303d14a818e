/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Guesses the key that was meant. The typed key is cut, in every possible way, into a queue, a
 * template, a label or user, and a name. Each name in the catalogue is tried against each cut, and
 * the guess that takes the fewest corrections wins. */
#include "base/text/suggest.h"
#include "model/config/config.h"
#include "sim/scenario/keys/hadoop_keys.h"

/* What moving a key to another place costs, in mistyped letters. */
enum {
    MOVE_COST = 2
};

typedef struct {
    char *key;
    size_t cost;
    size_t tolerance; /* the highest cost at which it is likely */
} Guess;

/* One way to cut the typed key. */
typedef struct {
    const char *queue; /* NULL for none; with the template, if there is one */
    const char *tail;
    size_t cost;
} Cut;

/* Offers the key `head` + `name`, for which `typed` stands in place of `name`. */
static void offer(Guess *best, const char *head, const char *name, const char *typed, size_t cost)
{
    size_t least_edits = MAX(strlen(typed), strlen(name)) - MIN(strlen(typed), strlen(name));
    if (best->key && cost + least_edits >= best->cost)
        return;
    cost += ys_edit_distance(typed, name);
    if (best->key && cost >= best->cost)
        return;
    g_free(best->key);
    *best = (Guess){g_strconcat(head, name, NULL), cost, MOVE_COST + strlen(name) / 5};
}

static void offer_with_subject(Guess *best, const char *head, const char *marker,
                               const YsCatalogueEntry *entry, Cut cut)
{
    g_auto(GStrv) segments = g_strsplit(cut.tail, ".", -1);
    guint count = g_strv_length(segments);
    if (count < 2)
        return;
    const char *subject = segments[count - 2];
    g_autofree char *name = g_strjoin(".", marker, subject, entry->name, NULL);
    offer(best, head, name, cut.tail, cut.cost);
}

/* "minimum-allocation-mb" points to one key; "enable" ends too many. */
static bool is_distinctive_end(const char *typed, const char *name)
{
    return strlen(typed) >= 10 && g_str_has_suffix(name, typed);
}

static void offer_entry(Guess *best, const YsCatalogueEntry *entry, Cut cut)
{
    g_autofree char *in_queue =
        g_strconcat(YS_CAPACITY_PREFIX, cut.queue ? cut.queue : "root.QUEUE", ".", NULL);
    size_t to_queue = cut.cost + (cut.queue ? 0 : MOVE_COST);
    size_t to_global = cut.cost + (cut.queue ? MOVE_COST : 0);
    const char *dot = strrchr(cut.tail, '.');
    if (entry->places & YS_PLACE_QUEUE) {
        offer(best, in_queue, entry->name, cut.tail, to_queue);
        if (dot && g_str_has_prefix(cut.tail, "accessible-node-labels."))
            offer(best, in_queue, entry->name, dot + 1, to_queue + MOVE_COST);
    }
    if (entry->places & YS_PLACE_GLOBAL)
        offer(best, YS_CAPACITY_PREFIX, entry->name, cut.tail, to_global);
    if (cut.queue && (entry->places & YS_PLACE_LABEL))
        offer_with_subject(best, in_queue, "accessible-node-labels", entry, cut);
    if (cut.queue && (entry->places & YS_PLACE_QUEUE_USER))
        offer_with_subject(best, in_queue, "user-settings", entry, cut);
    if (!cut.queue && (entry->places & YS_PLACE_USER))
        offer_with_subject(best, YS_CAPACITY_PREFIX, "user", entry, cut);
    if ((entry->places & YS_PLACE_SITE) && is_distinctive_end(cut.tail, entry->name))
        offer(best, entry->name, "", "", cut.cost + MOVE_COST);
}

static void offer_cut(Guess *best, Cut cut)
{
    if (best->key && cut.cost >= best->cost)
        return;
    for (const YsCatalogueEntry *entry = ys_catalogue(); entry->name; entry++)
        offer_entry(best, entry, cut);
}

static void offer_templates(Guess *best, Cut cut)
{
    for (const char *dot = strchr(cut.tail, '.'); dot; dot = strchr(dot + 1, '.')) {
        g_autofree char *typed = g_strndup(cut.tail, (gsize)(dot - cut.tail));
        const char *template = ys_suggest(typed, ys_hadoop_templates());
        if (!template)
            continue;
        g_autofree char *queue = g_strjoin(".", cut.queue, template, NULL);
        offer_cut(best, (Cut){queue, dot + 1, cut.cost + ys_edit_distance(typed, template)});
    }
}

/* As in root.etl.gpu.capacity, if root has a capacity for the label gpu. */
static void offer_unmarked_label(Guess *best, const YsSettings *settings, Cut cut)
{
    g_autofree char *marked = g_strconcat("accessible-node-labels.", cut.tail, NULL);
    g_autofree char *on_root =
        g_strdup_printf(YS_CAPACITY_PREFIX "root.accessible-node-labels.%.*s.capacity",
                        (int)strcspn(cut.tail, "."), cut.tail);
    if (ys_settings_get(settings, on_root))
        offer_cut(best, (Cut){cut.queue, marked, cut.cost + MOVE_COST});
}

/* A queue whose own name is right is near, however wrong the path to it. */
static Cut nearest_queue(const char *typed, const char *tail, GStrv queues)
{
    Cut nearest = {.tail = tail, .cost = SIZE_MAX};
    for (char **queue = queues; *queue; queue++) {
        size_t by_name = MOVE_COST + ys_edit_distance(ys_path_leaf(typed), ys_path_leaf(*queue));
        size_t by_path = ys_edit_distance(typed, *queue);
        if (MIN(by_name, by_path) < nearest.cost) {
            nearest.cost = MIN(by_name, by_path);
            nearest.queue = *queue;
        }
    }
    return nearest;
}

static void offer_scheduler_keys(Guess *best, const YsSettings *settings, const char *text)
{
    g_auto(GStrv) queues = ys_declared_queues(settings);
    offer_cut(best, (Cut){.tail = text});
    for (const char *dot = strchr(text, '.'); dot; dot = strchr(dot + 1, '.')) {
        g_autofree char *typed = g_strndup(text, (gsize)(dot - text));
        Cut cut = nearest_queue(typed, dot + 1, queues);
        offer_cut(best, cut);
        offer_templates(best, cut);
        offer_unmarked_label(best, settings, cut);
    }
}

/* What follows the scheduler's prefix, even a misspelt one. */
static const char *without_prefix(const char *key)
{
    if (!g_str_has_prefix(key, "yarn.") || g_str_has_prefix(key, YS_CAPACITY_PREFIX))
        return ys_hadoop_key_shorten(key);
    const char *rest = key;
    for (int segment = 0; segment < 3 && strchr(rest, '.') && !g_str_has_prefix(rest, "root.");
         segment++)
        rest = strchr(rest, '.') + 1;
    return rest;
}

char *ys_hadoop_key_suggest(const YsSettings *settings, const char *key, bool *is_likely)
{
    g_autofree char *typed = g_strndup(key, 400); /* the work grows with the square of this */
    Guess best = {0};
    for (const YsCatalogueEntry *entry = ys_catalogue(); entry->name; entry++) {
        if (entry->places & YS_PLACE_SITE)
            offer(&best, "", entry->name, typed, 0);
    }
    offer_scheduler_keys(&best, settings, without_prefix(typed));
    if (is_likely)
        *is_likely = best.cost <= best.tolerance;
    return best.key;
}
