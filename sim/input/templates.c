/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/templates.h"

#include <string.h>

/* Hadoop's own ${...} and %user are not among these, nor is a remark such as "#if in doubt". */
#define TEMPLATE_PATTERN                                                                           \
    "\\{[{%#]"                        /* Jinja, Go, Helm, Mustache */                              \
    "|<[%#]|\\[%|\\[#|%\\{"           /* ERB, FreeMarker, Template Toolkit, Terraform */           \
    "|#(if|foreach|for) *[($]|#ifdef" /* Velocity, Cheetah, cpp */                                 \
    "|^ *% *(if|for) .*:$"            /* Mako */                                                   \
    "|@[A-Z_]+@"                      /* Autoconf, CMake, Ant */

const char *ys_template_find(const char *text)
{
    if (!strpbrk(text, "{%#@"))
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
