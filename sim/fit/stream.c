/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A fitted stream's settings, and numbers and names written so that a scenario's reader takes them
 * back. */
#include "sim/fit/parts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text/escape.h"
#include "base/text/units.h"

YsFitSetting *ys_fit_stream_set(YsFitStream *stream, const char *key, char *value)
{
    YsFitSetting *setting = g_new(YsFitSetting, 1);
    *setting = (YsFitSetting){.key = key, .value = value};
    g_ptr_array_add(stream->settings, setting);
    return setting;
}

void ys_fit_stream_warn(YsFitStream *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(stream->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

enum {
    LONGEST_SECTION_NAME = 60
};

static char *spell_time(YsTime time)
{
    static const struct {
        const char *name;
        YsTime size;
    } UNITS[] = {{"d", YS_DAY}, {"h", YS_HOUR}, {"min", YS_MINUTE}, {"s", YS_SECOND}};
    if (time == 0)
        return g_strdup("0");
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (time % UNITS[i].size == 0)
            return g_strdup_printf("%" PRId64 "%s", time / UNITS[i].size, UNITS[i].name);
    }
    return g_strdup_printf("%.15gs", (double)time / YS_SECOND);
}

char *ys_spell_value(YsKind kind, double value)
{
    int64_t whole = llround(value);
    if (kind == YS_KIND_MEMORY)
        return ys_format_memory(whole);
    return kind == YS_KIND_TIME ? spell_time(whole) : g_strdup_printf("%" PRId64, whole);
}

char *ys_spell_estimate(YsKind kind, double value)
{
    if (kind == YS_KIND_WHOLE)
        return ys_format_number(value);
    if (kind != YS_KIND_TIME || value < 1000)
        return ys_spell_value(kind, value);
    double step = pow(10, floor(log10(value)) - 2);
    return ys_spell_value(kind, round(value / step) * step);
}

char *ys_spell_text(const char *text, const char *forbidden)
{
    g_autofree char *printable = ys_printable(text);
    bool is_printable = g_str_equal(printable, text);
    GString *spelt = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (*at == '"' || strchr(forbidden, *at) || (!is_printable && !g_ascii_isprint(*at)))
            g_string_append_printf(spelt, "%%%02X", (unsigned char)*at);
        else
            g_string_append_c(spelt, *at);
    }
    return g_string_free(spelt, FALSE);
}

GHashTable *ys_section_names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

char *ys_spell_section_name(const char *wanted, GHashTable *taken)
{
    g_autofree char *stem = g_strndup(*wanted ? wanted : "_", LONGEST_SECTION_NAME);
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_", '_');
    /* Each name maps to the last number that it was given as a stem. */
    int number = GPOINTER_TO_INT(g_hash_table_lookup(taken, stem));
    char *name = NULL;
    do {
        g_free(name);
        name = ++number == 1 ? g_strdup(stem) : g_strdup_printf("%s-%d", stem, number);
    } while (g_hash_table_contains(taken, name));
    g_hash_table_insert(taken, g_strdup(name), GINT_TO_POINTER(1));
    g_hash_table_insert(taken, g_strdup(stem), GINT_TO_POINTER(number));
    return name;
}
