/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the name that a typing slip was meant for, by the Damerau-Levenshtein distance. */
#include "base/text/suggest.h"

#include <string.h>

#include "base/types.h"

/* The work is quadratic, so only the starts of absurdly long names are compared. */
enum {
    MAX_COMPARED = 255
};

static char *fold(const char *name)
{
    return g_strdelimit(g_ascii_strdown(name, (gssize)strnlen(name, MAX_COMPARED)), "_", '-');
}

/* The usual table of distances between prefixes, of which only the last three rows are kept. */
size_t ys_edit_distance(const char *first, const char *second)
{
    g_autofree char *one = fold(first);
    g_autofree char *other = fold(second);
    size_t height = strlen(one);
    size_t width = strlen(other);
    size_t rows[3][MAX_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= width; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= height; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = above[j - 1] + (one[i - 1] != other[j - 1]);
            size_t skipped = MIN(above[j], row[j - 1]) + 1;
            row[j] = MIN(replaced, skipped);
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[height % 3][width];
}

const char *ys_nearest(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *names; names++) {
        size_t edits = ys_edit_distance(typed, *names);
        if (edits < least) {
            least = edits;
            nearest = *names;
        }
    }
    return nearest;
}

const char *ys_suggest(const char *typed, const char *const *names)
{
    size_t length = strlen(typed);
    const char *nearest = ys_nearest(typed, names);
    if (nearest && ys_edit_distance(typed, nearest) <= (length + 2) / 3)
        return nearest;
    for (; length >= 3 && *names; names++) {
        if (g_ascii_strncasecmp(typed, *names, length) == 0)
            return *names;
    }
    return NULL;
}

char *ys_suggest_remedy(const char *typed, const char *const *names)
{
    const char *likely = ys_suggest(typed, names);
    if (likely)
        return g_strdup_printf("Did you mean '%s'?", likely);
    g_autofree char *all = g_strjoinv(", ", ys_unconst(names));
    return g_strdup_printf("Use one of: %s", all);
}

int ys_choose(const char *key, const char *text, const char *const *names, YsOrigin origin,
              GError **error)
{
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(text, names[i]) == 0)
            return i;
    }
    g_autofree char *remedy = ys_suggest_remedy(text, names);
    ys_fail(error, origin, "%s cannot be '%s'. %s", key, text, remedy);
    return -1;
}
