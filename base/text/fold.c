/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Replaces the characters that pass for ASCII. */
#include "base/text/fold.h"

#include <glib.h>
#include <string.h>

/* The first bytes of all the characters that are folded. */
#define FOLDED_LEADS "\xc2\xe2\xe3\xef"

enum {
    DROPPED = 0,
    FULL_WIDTH_OFFSET = 0xff01 - '!',
};

static gunichar fold_space(gunichar c)
{
    if (c == 0x200b || c == 0x2060 || c == 0xfeff)
        return DROPPED;
    return g_unichar_type(c) == G_UNICODE_SPACE_SEPARATOR ? ' ' : c;
}

static gunichar fold_any(gunichar c)
{
    if (c >= '!' + FULL_WIDTH_OFFSET && c <= '~' + FULL_WIDTH_OFFSET)
        return c - FULL_WIDTH_OFFSET;
    if (c == 0x2018 || c == 0x2019)
        return '\'';
    if (c == 0x201c || c == 0x201d)
        return '"';
    return c == 0x2212 ? '-' : fold_space(c);
}

static char *fold(char *text, gunichar (*replace)(gunichar))
{
    char *to = text + strcspn(text, FOLDED_LEADS);
    for (const char *from = to; *from;) {
        gunichar c = replace(g_utf8_get_char(from));
        from = g_utf8_next_char(from);
        if (c != DROPPED)
            to += g_unichar_to_utf8(c, to);
        size_t length = strcspn(from, FOLDED_LEADS);
        memmove(to, from, length);
        to += length;
        from += length;
    }
    *to = '\0';
    return text;
}

char *ys_fold_spaces(char *text)
{
    return fold(text, fold_space);
}

char *ys_fold_to_ascii(char *text)
{
    return fold(text, fold_any);
}
