/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The half of units.h that reads. Released inputs rely on exactly what it takes and refuses. */
#include "base/text/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text/dates.h"
#include "base/text/decimal.h"

typedef struct {
    const char *symbol;
    const char *spellings; /* the others, separated by spaces */
    uint64_t size;
} Unit;

static const Unit TIME_UNITS[] = {
    {"s", "sec secs second seconds", YS_SECOND},
    {"ms", "msec millis milliseconds", 1},
    {"min", "m mins minute minutes", YS_MINUTE},
    {"h", "hr hrs hour hours", YS_HOUR},
    {"d", "day days", YS_DAY},
    {"w", "week weeks", 7 * YS_DAY},
    {"y", "year years", 365 * YS_DAY},
    {NULL, NULL, 0},
};

enum {
    MEGABYTE = 1024
};

static const Unit MEMORY_UNITS[] = {
    {"m", "mb mi mib megabytes", MEGABYTE},
    {"g", "gb gi gib gigabytes", (uint64_t)MEGABYTE << 10},
    {"t", "tb ti tib", (uint64_t)MEGABYTE << 20},
    {"k", "kb ki kib", 1},
    {NULL, NULL, 0},
};

static const char *skip_spaces(const char *at)
{
    while (g_ascii_isspace(*at))
        at++;
    return at;
}

static bool is_end(const char *at)
{
    return at && *skip_spaces(at) == '\0';
}

static bool is_among(const char *spellings, const char *word, size_t length)
{
    while (*spellings) {
        size_t candidate = strcspn(spellings, " ");
        if (candidate == length && g_ascii_strncasecmp(spellings, word, length) == 0)
            return true;
        spellings = skip_spaces(spellings + candidate);
    }
    return false;
}

/* The row that ends the list if there is no such unit. */
static const Unit *find_unit(const Unit *units, const char *word, size_t length)
{
    while (units->symbol && !is_among(units->symbol, word, length) &&
           !is_among(units->spellings, word, length))
        units++;
    return units;
}

const char *ys_time_unit(const char *word)
{
    return find_unit(TIME_UNITS, word, strlen(word))->symbol;
}

const char *ys_memory_unit(const char *word)
{
    return find_unit(MEMORY_UNITS, word, strlen(word))->symbol;
}

/* Like the other scanners, it returns the end of what it has read, or NULL. */
static const char *scan_unit(const char *at, const Unit *units, uint64_t *size)
{
    at = skip_spaces(at);
    size_t length = 0;
    while (g_ascii_isalpha(at[length]))
        length++;
    const Unit *unit = find_unit(units, at, length);
    *size = unit->size;
    return unit->symbol ? at + length : NULL;
}

static const char *scan_double(const char *at, double *value)
{
    at = skip_spaces(at);
    YsDecimal number;
    const char *end = ys_decimal_scan(at, &number);
    if (!end)
        return NULL;
    *value = g_ascii_strtod(at, NULL);
    return isfinite(*value) ? end : NULL;
}

/* Sums parts such as "1h30min". A total past YS_MAX_TIME stays just past it. */
static bool scan_time(const char *at, YsTime *time)
{
    const uint64_t too_long = YS_MAX_TIME + 1;
    uint64_t total = 0;
    bool is_first = true;
    do {
        YsDecimal number;
        uint64_t size = YS_SECOND;
        at = ys_decimal_scan(skip_spaces(at), &number);
        if (at && !(is_first && is_end(at)))
            at = scan_unit(at, TIME_UNITS, &size);
        if (!at || number.negative)
            return false;
        uint64_t part = ys_decimal_round(number, size);
        total = MIN(total + MIN(part, too_long), too_long);
        is_first = false;
    } while (!is_end(at));
    *time = (YsTime)total;
    return true;
}

/* "1:30:00". Without the seconds, it might be hours or minutes. */
static bool scan_stopwatch(const char *text, YsTime *time)
{
    return strchr(text, ':') != strrchr(text, ':') && ys_clock_scan(text, time);
}

static const char *find_hint(const char *text)
{
    const char *joint = strpbrk(text, ",:");
    if (!joint || joint == text || !g_ascii_isdigit(joint[-1]) || !g_ascii_isdigit(joint[1]))
        return "";
    if (*joint == ':')
        return ". With colons, write all of H:MM:SS";
    return ". A comma may mark decimals or thousands, so write 1.5 or 1500";
}

static bool refuse(const char *name, const char *text, YsOrigin origin, const char *wanted,
                   GError **error)
{
    if (!error)
        return false;
    if (is_end(text))
        return ys_fail(error, origin, "%s has no value. Give %s", name, wanted);
    g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, 60));
    return ys_fail(error, origin, "%s cannot be '%s'. Give %s%s", name, start, wanted,
                   find_hint(text));
}

static bool scan_whole(const char *text, int64_t *value)
{
    YsDecimal number;
    if (!is_end(ys_decimal_scan(skip_spaces(text), &number)) || !ys_decimal_is_whole(number))
        return false;
    uint64_t magnitude = ys_decimal_round(number, 1);
    if (magnitude > INT64_MAX)
        return false;
    *value = number.negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return true;
}

bool ys_parse_whole(const char *name, const char *text, YsOrigin origin, int64_t least,
                    int64_t most, int64_t *value, GError **error)
{
    int64_t whole = 0;
    if (scan_whole(text, &whole) && whole >= least && whole <= most) {
        *value = whole;
        return true;
    }
    char wanted[80];
    g_snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least, most);
    return refuse(name, text, origin, wanted, error);
}

bool ys_parse_number(const char *name, const char *text, YsOrigin origin, double *value,
                     GError **error)
{
    double number = 0;
    if (!is_end(scan_double(text, &number)))
        return refuse(name, text, origin, "a finite number, such as 2 or 0.5", error);
    *value = number;
    return true;
}

bool ys_parse_bool(const char *name, const char *text, YsOrigin origin, bool *value, GError **error)
{
    const char *word = skip_spaces(text);
    size_t length = strcspn(word, " \t\r\n");
    bool is_true = is_among("true yes on 1", word, length);
    if (!is_end(word + length) || (!is_true && !is_among("false no off 0", word, length)))
        return refuse(name, text, origin, "true or false", error);
    *value = is_true;
    return true;
}

bool ys_parse_memory(const char *name, const char *text, YsOrigin origin, int64_t *megabytes,
                     GError **error)
{
    YsDecimal number;
    uint64_t size = MEGABYTE;
    const char *at = ys_decimal_scan(skip_spaces(text), &number);
    /* Whoever writes a bare 1.5 means gigabytes, so it needs its unit. */
    if (at && !(is_end(at) && ys_decimal_is_whole(number)))
        at = scan_unit(at, MEMORY_UNITS, &size);
    if (!is_end(at) || number.negative)
        return refuse(name, text, origin,
                      "a size such as 896m, 2g or 1t, or a whole number of megabytes", error);
    uint64_t kilobytes = ys_decimal_round(number, size);
    if (kilobytes > (uint64_t)YS_MAX_MEMORY * MEGABYTE)
        return refuse(name, text, origin, "less than 2048t", error);
    *megabytes = (int64_t)((kilobytes + MEGABYTE / 2) / MEGABYTE);
    return true;
}

bool ys_parse_time(const char *name, const char *text, YsOrigin origin, YsTime *time,
                   GError **error)
{
    YsTime total = 0;
    if (!scan_time(text, &total) && !scan_stopwatch(text, &total))
        return refuse(name, text, origin, "a time of 0 or more, such as 250ms, 90s, 5min, 2h or 1d",
                      error);
    if (total > YS_MAX_TIME)
        return refuse(name, text, origin, "at most 1000 years (a bare number is seconds)", error);
    *time = total;
    return true;
}

/* What follows the count of a rate: nothing, "/h" or "/5min". */
static bool scan_period(const char *at, YsTime *period)
{
    at = skip_spaces(at);
    if (*at != '/')
        return *at == '\0';
    uint64_t size = 0;
    if (!is_end(scan_unit(at + 1, TIME_UNITS, &size)))
        return scan_time(at + 1, period) && *period > 0 && *period <= YS_MAX_TIME;
    *period = (YsTime)size;
    return true;
}

bool ys_parse_rate(const char *name, const char *text, YsOrigin origin, double *per_second,
                   GError **error)
{
    double count = 0;
    YsTime period = YS_SECOND;
    const char *at = scan_double(text, &count);
    if (!at || count < 0 || !scan_period(at, &period) || !isfinite(count * YS_SECOND))
        return refuse(name, text, origin, "a rate of 0 or more, such as 40/h, 2/s or 3/5min",
                      error);
    *per_second = count / ((double)period / YS_SECOND);
    return true;
}

bool ys_parse_share(const char *name, const char *text, YsOrigin origin, double *share,
                    GError **error)
{
    double number = 0;
    const char *at = scan_double(text, &number);
    if (at && *skip_spaces(at) == '%') {
        at = skip_spaces(at) + 1;
        number /= 100;
    }
    if (!is_end(at))
        return refuse(name, text, origin, "a share such as 1% or 0.01", error);
    *share = number;
    return true;
}

double ys_number_or_nan(const char *text)
{
    double value = NAN;
    ys_parse_number("", text, YS_NOWHERE, &value, NULL);
    return value;
}
