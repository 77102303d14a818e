/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scans dates and clock times. Released inputs rely on exactly what it takes and refuses. */
#include "base/text/dates.h"

#include <math.h>
#include <string.h>

#define DATE_JOINTS "-/., "

enum {
    FIRST_YEAR = 1970,
    LAST_YEAR = 9998, /* so that no zone can carry a date past what GLib writes */
    DAYS_TO_1970 = 719163,
    MOST_HOUR_DIGITS = 7,
};

/* Each scanner returns the end of what it has read, or NULL; and takes NULL for `at`. */

static const char *skip(const char *at, const char *characters)
{
    return at ? at + strspn(at, characters) : NULL;
}

static const char *scan_word(const char *at, const char *word)
{
    return at && g_ascii_strncasecmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static const char *scan_digits(const char *at, int least, int most, int *value)
{
    int count = 0;
    for (*value = 0; at && count < most && g_ascii_isdigit(at[count]); count++)
        *value = *value * 10 + (at[count] - '0');
    return at && count >= least ? at + count : NULL;
}

static const char *scan_sixtieths(const char *at, int *value)
{
    at = scan_digits(scan_word(at, ":"), 2, 2, value);
    return *value < 60 ? at : NULL;
}

/* Rounds half up to milliseconds. */
static const char *scan_fraction(const char *at, int *milliseconds)
{
    if (!at || (*at != '.' && *at != ',') || !g_ascii_isdigit(at[1]))
        return at;
    int tenths = 0;
    const char *end = scan_digits(at + 1, 1, 4, &tenths);
    for (ptrdiff_t digits = end - at - 1; digits < 4; digits++)
        tenths *= 10;
    *milliseconds = (tenths + 5) / 10;
    return skip(end, G_CSET_DIGITS);
}

static const char *scan_half_of_day(const char *at, int *hours)
{
    const char *morning = scan_word(skip(at, " "), "am");
    const char *afternoon = scan_word(skip(at, " "), "pm");
    if (!morning && !afternoon)
        return at;
    if (*hours > 12)
        return NULL;
    *hours = *hours % 12 + (afternoon ? 12 : 0);
    return afternoon ? afternoon : morning;
}

static const char *scan_clock(const char *at, YsTime *time)
{
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    int milliseconds = 0;
    at = scan_sixtieths(scan_digits(at, 1, MOST_HOUR_DIGITS, &hours), &minutes);
    if (scan_word(at, ":"))
        at = scan_fraction(scan_sixtieths(at, &seconds), &milliseconds);
    at = scan_half_of_day(at, &hours);
    *time = hours * YS_HOUR + minutes * YS_MINUTE + (YsTime)seconds * YS_SECOND + milliseconds;
    return at;
}

static bool is_end(const char *at)
{
    return at && *skip(at, " \t") == '\0';
}

bool ys_clock_scan(const char *text, YsTime *time)
{
    return is_end(scan_clock(skip(text, " \t"), time));
}

static const char *scan_zone(const char *at, YsTime *offset)
{
    static const char *const names[] = {"Z", "UTC", "GMT"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        at = scan_word(at, names[i]) ? scan_word(at, names[i]) : at;
    if (*at != '+' && *at != '-')
        return at;
    int sign = *at == '-' ? -1 : 1;
    int hours = 0;
    int minutes = 0;
    at = scan_digits(at + 1, 1, 2, &hours);
    if (!is_end(at))
        at = scan_digits(skip(at, ":"), 2, 2, &minutes);
    *offset = sign * (hours * YS_HOUR + minutes * YS_MINUTE);
    return hours < 24 && minutes < 60 ? at : NULL;
}

/* All that follows the day, as a time after its midnight in UTC. */
static bool scan_time_of_day(const char *at, YsTime *time, bool *has_zone)
{
    YsTime offset = 0;
    if (is_end(at))
        return true;
    at = skip(scan_clock(skip(at, "Tt, "), time), " ");
    if (!at || *time > YS_DAY)
        return false;
    *has_zone = !is_end(at);
    at = scan_zone(at, &offset);
    *time -= offset;
    return is_end(at);
}

/* A day, a month or a year. */
typedef struct {
    int value;
    size_t digits; /* 0 for the name of a month */
} Part;

static const char *scan_month(const char *at, int *month)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z);
    for (*month = 1; length >= 3 && *month <= 12; ++*month) {
        if (g_ascii_strncasecmp(at, names[*month - 1], length) == 0)
            return at + length;
    }
    return NULL;
}

static const char *scan_parts(const char *at, Part parts[3])
{
    for (int i = 0; at && i < 3; i++) {
        const char *start = skip(at, i == 0 ? " \t" : DATE_JOINTS);
        parts[i].digits = strspn(start, G_CSET_DIGITS);
        if (parts[i].digits > 4)
            return NULL;
        at = parts[i].digits ? scan_digits(start, 1, 4, &parts[i].value)
                             : scan_month(start, &parts[i].value);
    }
    return at;
}

static YsTime combine(Part year, Part month, Part day, YsTime time_of_day)
{
    if (year.value < FIRST_YEAR || year.value > LAST_YEAR || month.value > 12 || day.digits == 0 ||
        day.value > 31 ||
        !g_date_valid_dmy((GDateDay)day.value, (GDateMonth)month.value, (GDateYear)year.value))
        return YS_NEVER;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day.value, (GDateMonth)month.value, (GDateYear)year.value);
    YsTime time = ((YsTime)g_date_get_julian(&date) - DAYS_TO_1970) * YS_DAY + time_of_day;
    return time < 0 ? YS_NEVER : time;
}

bool ys_date_scan(const char *text, YsDate *date)
{
    Part parts[3] = {{0}};
    YsTime time = 0;
    *date = (YsDate){YS_NEVER, YS_NEVER, false};
    const char *rest = scan_parts(text, parts);
    if (!rest || !scan_time_of_day(rest, &time, &date->has_zone))
        return false;
    bool is_dotted = *skip(text, " \t" G_CSET_DIGITS) == '.';
    if (parts[0].digits == 4) {
        date->day_first = date->month_first = combine(parts[0], parts[1], parts[2], time);
    } else if (parts[0].digits == 0) {
        date->day_first = date->month_first = combine(parts[2], parts[0], parts[1], time);
    } else {
        date->day_first = combine(parts[2], parts[1], parts[0], time);
        date->month_first = is_dotted || parts[1].digits == 0
                                ? date->day_first
                                : combine(parts[2], parts[0], parts[1], time);
    }
    return MIN(date->day_first, date->month_first) != YS_NEVER;
}

YsTime ys_date_time(YsDate date)
{
    bool has_two =
        date.day_first != date.month_first && MAX(date.day_first, date.month_first) != YS_NEVER;
    return has_two ? YS_NEVER : MIN(date.day_first, date.month_first);
}

bool ys_is_like_date(const char *text)
{
    Part parts[3];
    return scan_parts(text, parts) != NULL;
}

bool ys_parse_date(const char *name, const char *text, YsOrigin origin, YsTime *time,
                   bool *has_zone, GError **error)
{
    YsDate date;
    if (!ys_date_scan(text, &date))
        return ys_fail(error, origin,
                       "%s cannot be '%.60s'. Give a date from 1970 on like 2024-03-01 09:15:00, "
                       "with all four digits of the year, and a zone only as Z or +01:00",
                       name, text);
    if (ys_date_time(date) == YS_NEVER)
        return ys_fail(error, origin,
                       "%s is '%.60s', which is ambiguous: the day or the month may come first. "
                       "Write dates like 2024-03-01",
                       name, text);
    *time = ys_date_time(date);
    *has_zone = date.has_zone;
    return true;
}

char *ys_format_date(YsTime time)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / YS_SECOND);
    g_autofree char *seconds = g_date_time_format(date, "%F %T");
    return g_strdup_printf("%s.%03d", seconds, (int)(time % YS_SECOND));
}

const char *ys_date_in_number(double number)
{
    static const char *const compact[] = {
        "a date written as YYYYMMDD", "a date written as YYYYMMDDhh",
        "a date written as YYYYMMDDhhmm", "a date written as YYYYMMDDhhmmss"};
    static const char *const epochs[] = {"epoch seconds", "epoch milliseconds",
                                         "epoch microseconds", "epoch nanoseconds"};
    const double seconds_to_2000 = 946684800;
    const double seconds_to_2050 = 2524608000;
    for (int i = 0; i < (int)G_N_ELEMENTS(compact); i++) {
        int day = (int)CLAMP(number / pow(100, i), 0, 1e8);
        if (day >= 20000000 && day < 20500000 && number == floor(number) &&
            g_date_valid_dmy(day % 100, day / 100 % 100, day / 10000))
            return compact[i];
    }
    for (int i = 0; i < (int)G_N_ELEMENTS(epochs); i++) {
        if (number >= seconds_to_2000 * pow(1000, i) && number < seconds_to_2050 * pow(1000, i))
            return epochs[i];
    }
    return NULL;
}
