/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Escapes users' text for the terminal, CSV and HTML. */
#include "base/text/escape.h"

#include <string.h>

#include "base/text/decimal.h"

static bool reorders_text(gunichar c)
{
    return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/* Most text is printable ASCII. Not decoding that saves 4% of the instructions of the `enterprise`
 * benchmark when it writes --apps. */
static size_t count_plain(const char *text)
{
    size_t count = 0;
    while (g_ascii_isprint(text[count]))
        count++;
    return count;
}

/* `kept` lists the control characters that may stay. */
static char *escape(const char *at, const char *kept)
{
    size_t n_plain = count_plain(at);
    GString *out = g_string_new_len(at, (gssize)n_plain);
    for (at += n_plain; *at;) {
        gunichar c = g_utf8_get_char_validated(at, -1);
        if (!g_unichar_validate(c)) {
            g_string_append_printf(out, "\\x%02x", (guchar)*at++);
            continue;
        }
        if (g_unichar_iscntrl(c) && !strchr(kept, (int)c))
            g_string_append_printf(out, "\\x%02x", c);
        else if (reorders_text(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_unichar(out, c);
        at += g_unichar_to_utf8(c, NULL);
    }
    return g_string_free(out, FALSE);
}

char *ys_printable(const char *text)
{
    return escape(text, "");
}

char *ys_printable_lines(const char *text)
{
    return escape(text, "\n");
}

static bool is_formula(const char *text)
{
    text += strspn(text, " \n");
    if (*text == '\0' || !strchr("=+-@\t", *text))
        return false;
    YsDecimal number;
    const char *end = ys_decimal_scan(text, &number);
    return !end || *end != '\0';
}

void ys_append_csv_field(GString *out, const char *text)
{
    g_autofree char *printable = text[count_plain(text)] ? escape(text, "\t\n") : NULL;
    text = printable ? printable : text;
    bool quoted = strpbrk(text, ",\"\n") != NULL;
    if (quoted)
        g_string_append_c(out, '"');
    if (is_formula(text))
        g_string_append_c(out, '\'');
    if (!quoted) {
        g_string_append(out, text);
        return;
    }
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *text);
    }
    g_string_append_c(out, '"');
}

void ys_append_html(GString *out, const char *text)
{
    g_autofree char *printable = ys_printable_lines(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(out, escaped);
}

void ys_append_html_between(GString *out, const char *before, const char *text, const char *after)
{
    ys_append_html(g_string_append(out, before), text);
    g_string_append(out, after);
}
