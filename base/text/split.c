/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cuts text into its parts: lines, words, items, calls and KEY=VALUE pairs. */
#include "base/text/split.h"

#include <string.h>

#define SPACES " \t\r\n"

const char *ys_after_prefix(const char *text, const char *prefix)
{
    return g_str_has_prefix(text, prefix) ? text + strlen(prefix) : text;
}

char *ys_cut_line(char **cursor)
{
    char *line = *cursor;
    *cursor += strcspn(line, "\n");
    if (**cursor != '\0')
        *(*cursor)++ = '\0';
    return line;
}

const char *ys_skip_comments(const char *text, const char *comment_marks)
{
    for (text += strspn(text, " \t\n"); *text && strchr(comment_marks, *text);
         text += strspn(text, " \t\n"))
        text += strcspn(text, "\n");
    return text;
}

static GStrv split(const char *text, const char *separators)
{
    GStrv parts = g_strsplit_set(text, separators, -1);
    size_t kept = 0;
    for (size_t i = 0; parts[i]; i++) {
        if (*g_strstrip(parts[i]))
            parts[kept++] = parts[i];
        else
            g_free(parts[i]);
    }
    parts[kept] = NULL;
    return parts;
}

GStrv ys_split_words(const char *text)
{
    return split(text, ", \t");
}

GStrv ys_split_items(const char *text)
{
    return split(text, ",");
}

bool ys_split_call(const char *text, char **name, GStrv *arguments)
{
    g_autofree char *copy = g_strstrip(g_strdup(text));
    char *open = strchr(copy, '(');
    if (!open || !g_str_has_suffix(copy, ")"))
        return false;
    copy[strlen(copy) - 1] = '\0';
    *open = '\0';
    *name = g_ascii_strdown(g_strchomp(copy), -1);
    *arguments = ys_split_items(open + 1);
    return true;
}

/* KEY=VALUE pairs */

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, SPACES);
}

static size_t word_length(const char *at)
{
    return strcspn(at, SPACES "=(\"'");
}

static bool starts_pair(const char *at)
{
    return word_length(at) > 0 && *skip_spaces(at + word_length(at)) == '=';
}

/* Spaces belong to a value only where it has yet to begin, or where a list goes on. */
static bool ends_value(const char *at, const GString *value)
{
    if (!g_ascii_isspace(*at))
        return *at == '\0';
    bool expects_more = value->len == 0 || value->str[value->len - 1] == ',';
    return !expects_more || starts_pair(skip_spaces(at));
}

/* Reads from `*cursor` to the end of the value. Returns what is wrong with it, or NULL. */
static const char *scan_value(const char **cursor, GString *value)
{
    int depth = 0;
    const char *at = *cursor;
    for (; *at && (depth > 0 || !ends_value(at, value)); at++) {
        if (*at == '"' || (*at == '\'' && value->len == 0)) {
            const char *close = strchr(at + 1, *at);
            if (!close)
                return "a quote that is never closed. Close it";
            g_string_append_len(value, at + 1, close - at - 1);
            at = close;
            continue;
        }
        if (*at == '=' && depth == 0)
            return "another '='. Separate the pairs with spaces, or put the value in quotes";
        depth += (*at == '(') - (*at == ')');
        if (depth < 0)
            return "a ')' without its '('. Remove it";
        if (value->len > 0 || !g_ascii_isspace(*at))
            g_string_append_c(value, *at);
    }
    *cursor = at;
    return depth > 0 ? "a '(' that is never closed. Close it" : NULL;
}

static bool has_key(const GPtrArray *words, const char *key)
{
    for (guint i = 0; i < words->len; i += 2) {
        if (g_str_equal(g_ptr_array_index(words, i), key))
            return true;
    }
    return false;
}

static bool scan_pair(const char **cursor, GPtrArray *words, YsOrigin origin, GError **error)
{
    if (!starts_pair(*cursor))
        return ys_fail(error, origin,
                       "'%.*s' is not KEY=VALUE. Put a value that has spaces in quotes",
                       (int)strcspn(*cursor, SPACES), *cursor);
    g_autofree char *key = g_strndup(*cursor, word_length(*cursor));
    if (has_key(words, key))
        return ys_fail(error, origin, "%s is given twice. Keep one", key);
    *cursor = strchr(*cursor, '=') + 1;
    g_autoptr(GString) value = g_string_new(NULL);
    const char *fault = scan_value(cursor, value);
    if (fault)
        return ys_fail(error, origin, "the value of %s has %s", key, fault);
    g_ptr_array_add(words, g_steal_pointer(&key));
    g_ptr_array_add(words, g_strdup(value->str));
    return true;
}

char **ys_pairs_split(const char *text, YsOrigin origin, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = skip_spaces(text); *at; at = skip_spaces(at)) {
        if (!scan_pair(&at, words, origin, error))
            return NULL;
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_steal(words, NULL);
}
