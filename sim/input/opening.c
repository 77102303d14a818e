/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Looks at the start of a document, which is all that recognising it may do, and for the marks of a
 * template that a deployment tool has yet to fill in. */
#include "sim/input/opening.h"

#include <string.h>

enum {
    OPENING_LENGTH = 16384
};

/* What follows `token` and the spaces around it, or NULL. `text` may be NULL. */
static const char *after(const char *text, const char *token)
{
    if (!text)
        return NULL;
    text += strspn(text, YS_SPACES);
    if (!g_str_has_prefix(text, token))
        return NULL;
    text += strlen(token);
    return text + strspn(text, YS_SPACES);
}

bool ys_is_json(const char *text)
{
    text = after(text + strspn(text, "[" YS_SPACES), "{");
    return text && *text == '"';
}

bool ys_opening_has(const char *text, const char *phrase)
{
    return g_strstr_len(text, (gssize)strnlen(text, OPENING_LENGTH), phrase) != NULL;
}

const char *ys_json_opens_with(const char *text, const char *key)
{
    g_autofree char *quoted = g_strconcat("\"", key, "\"", NULL);
    return after(after(after(text, "{"), quoted), ":");
}

bool ys_xml_opens_with(const char *text, const char *name)
{
    while (after(text, "<?") || after(text, "<!")) {
        const char *close = after(text, "<!--") ? "-->" : ">";
        text = after(strstr(text, close), close);
    }
    text = after(text, "<");
    size_t length = strlen(name);
    return text && g_ascii_strncasecmp(text, name, length) == 0 &&
           strchr(YS_SPACES "/>", text[length]);
}

/* Templates */

/* Hadoop's own ${...} and %user are not among these, nor is a remark such as "#if in doubt". */
#define TEMPLATE_PATTERN                                                                           \
    "\\{[{%#]"                        /* Jinja, Go, Helm, Mustache */                              \
    "|<[%#]|\\[%|\\[#|%\\{"           /* ERB, FreeMarker, Template Toolkit, Terraform */           \
    "|#(if|foreach|for) *[($]|#ifdef" /* Velocity, Cheetah, cpp */                                 \
    "|^ *% *(if|for) .*:$"            /* Mako */                                                   \
    "|@[A-Z_]+@"                      /* Autoconf, CMake, Ant */

const char *ys_template_find(const char *text)
{
    if (!text || !strpbrk(text, "{%#@"))
        return NULL;
    g_autoptr(GRegex) pattern =
        g_regex_new(TEMPLATE_PATTERN, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    g_regex_match(pattern, text, 0, &match);
    return g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, &start, NULL)
               ? text + start
               : NULL;
}

bool ys_refuse_template(const char *found, YsOrigin origin, GError **error)
{
    return ys_fail(error, origin,
                   "'%.*s' is part of a template that was not rendered. Give the file as it is "
                   "deployed, or write the values in",
                   (int)MIN(strcspn(found, "\n"), 60), found);
}

bool ys_check_rendered(const char *text, YsOrigin origin, GError **error)
{
    const char *found = ys_template_find(text);
    return !found || ys_refuse_template(found, origin, error);
}
