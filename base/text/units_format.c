/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The half of units.h that writes. */
#include "base/text/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

void ys_append_seconds(GString *out, YsTime time)
{
    /* Written from the end, without printf. That saves 4% of the instructions of the
     * `enterprise` benchmark when it writes --apps. */
    char buffer[24];
    char *end = buffer + sizeof buffer;
    char *at = end;
    uint64_t rest = time < 0 ? -(uint64_t)time : (uint64_t)time;
    for (int place = 0; place < 4 || rest > 0; place++, rest /= 10) {
        if (place == 3)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (time < 0)
        *--at = '-';
    g_string_append_len(out, at, end - at);
}

char *ys_format_seconds(YsTime time)
{
    GString *out = g_string_new(NULL);
    ys_append_seconds(out, time);
    return g_string_free(out, FALSE);
}

char *ys_format_whole(int64_t value)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%" PRId64, value);
    for (gssize at = (gssize)out->len - 3; at > (value < 0); at -= 3)
        g_string_insert_c(out, at, ',');
    return g_string_free(out, FALSE);
}

/* At most this many decimals, and no zeros at their end. */
static char *format_decimals(double value, int decimals, const char *unit)
{
    char format[8];
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    size_t length = strlen(g_ascii_formatd(text, sizeof text, format, value));
    while (decimals > 0 && text[length - 1] == '0')
        length--;
    if (text[length - 1] == '.')
        length--;
    return g_strdup_printf("%.*s%s", (int)length, text, unit);
}

static char *format_rounded(double value, const char *unit)
{
    double size = fabs(value);
    if (size == 0)
        return g_strconcat("0", unit, NULL);
    if (size >= 1e-6 && size < 1e15)
        return format_decimals(value, MAX(0, 2 - (int)floor(log10(size))), unit);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strconcat(g_ascii_formatd(text, sizeof text, "%.3g", value), unit, NULL);
}

char *ys_format_number(double value)
{
    return format_rounded(value, "");
}

char *ys_format_memory(int64_t megabytes)
{
    const int64_t gigabyte = 1024;
    const int64_t terabyte = 1024 * gigabyte;
    if (megabytes >= terabyte && megabytes % (terabyte / 4) == 0)
        return format_decimals((double)megabytes / (double)terabyte, 2, "t");
    if (megabytes >= gigabyte && megabytes % (gigabyte / 4) == 0)
        return format_decimals((double)megabytes / (double)gigabyte, 2, "g");
    return g_strdup_printf("%" PRId64 "m", megabytes);
}

char *ys_format_time(YsTime time)
{
    double seconds = (double)time / YS_SECOND;
    double size = fabs(seconds);
    if (size > 0 && size < 1)
        return format_rounded((double)time, "ms");
    if (size < 120 && size != 60)
        return format_rounded(seconds, "s");
    if (size < 2 * 3600 && size != 3600)
        return format_rounded(seconds / 60, "min");
    if (size < 2 * 86400)
        return format_rounded(seconds / 3600, "h");
    return format_rounded(seconds / 86400, "d");
}

char *ys_format_rate(double per_second)
{
    if (per_second >= 1)
        return format_rounded(per_second, "/s");
    if (per_second * 3600 >= 1 || per_second == 0)
        return format_rounded(per_second * 3600, "/h");
    return format_rounded(per_second * 86400, "/d");
}

char *ys_format_percent(double share)
{
    if (share >= 0.9995 && share < 1)
        return format_decimals(floor(share * 1e5) / 1e3, 3, "%");
    return format_rounded(share * 100, "%");
}
