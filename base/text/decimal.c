/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scans and rounds decimal numbers, and respells those that have separators. */
#include "base/text/decimal.h"

#include <string.h>

/* Far past what a double holds, and far from overflowing an int. */
enum {
    MAX_EXPONENT = 100000
};

static const char *scan_digits(const char *start, bool is_fraction, YsDecimal *number)
{
    const char *at = start;
    uint64_t digits = number->digits;
    for (; g_ascii_isdigit(*at) && digits < UINT64_MAX / 10; at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    number->digits = digits;
    if (is_fraction)
        number->exponent -= (int)MIN(at - start, MAX_EXPONENT);
    /* The digits that do not fit. */
    for (; g_ascii_isdigit(*at); at++)
        number->exponent += !is_fraction && number->exponent < MAX_EXPONENT;
    return at;
}

static const char *scan_exponent(const char *start, YsDecimal *number)
{
    if (*start != 'e' && *start != 'E')
        return start;
    const char *at = start + 1;
    int sign = *at == '-' ? -1 : 1;
    if (*at == '-' || *at == '+')
        at++;
    if (!g_ascii_isdigit(*at))
        return start;
    int exponent = 0;
    for (; g_ascii_isdigit(*at); at++)
        exponent = MIN(exponent * 10 + (*at - '0'), MAX_EXPONENT);
    number->exponent += sign * exponent;
    return at;
}

const char *ys_decimal_scan(const char *text, YsDecimal *number)
{
    const char *at = text + (*text == '-' || *text == '+');
    if (!g_ascii_isdigit(at[0]) && !(at[0] == '.' && g_ascii_isdigit(at[1])))
        return NULL;
    *number = (YsDecimal){0};
    at = scan_digits(at, false, number);
    if (*at == '.')
        at = scan_digits(at + 1, true, number);
    at = scan_exponent(at, number);
    number->negative = *text == '-' && number->digits != 0;
    return at;
}

bool ys_decimal_is_whole(YsDecimal number)
{
    for (; number.exponent < 0 && number.digits != 0; number.exponent++, number.digits /= 10) {
        if (number.digits % 10 != 0)
            return false;
    }
    return true;
}

uint64_t ys_decimal_round(YsDecimal number, uint64_t factor)
{
    for (; factor % 10 == 0; factor /= 10)
        number.exponent++;
    for (; number.digits > UINT64_MAX / factor; number.digits /= 10)
        number.exponent++;
    uint64_t value = number.digits * factor;
    for (; number.exponent > 0 && value != 0; number.exponent--) {
        if (value > UINT64_MAX / 10)
            return UINT64_MAX;
        value *= 10;
    }
    /* Only the first of the digits that are dropped decides whether to round up. */
    for (; number.exponent < -1 && value != 0; number.exponent++)
        value /= 10;
    return number.exponent < 0 ? value / 10 + (value % 10 >= 5) : value;
}

/* Thousands separators and decimal commas */

enum {
    GROUP = 3
};

static size_t count_digits(const char *at)
{
    return strspn(at, G_CSET_DIGITS);
}

static const char *copy(const char *at, size_t length, GString *plain)
{
    g_string_append_len(plain, at, (gssize)length);
    return at + length;
}

static const char *copy_whole_part(const char *at, char mark, GString *plain)
{
    size_t length = count_digits(at);
    bool may_be_grouped = length >= 1 && length <= GROUP && *at != '0';
    at = copy(at, length, plain);
    char separator = *at;
    if (!may_be_grouped || !separator || separator == mark || !strchr(".,' ", separator))
        return at;
    while (*at == separator && count_digits(at + 1) == GROUP)
        at = copy(at + 1, GROUP, plain);
    return at;
}

bool ys_numeral_respell(const char *text, char mark, GString *plain)
{
    g_string_truncate(plain, 0);
    const char *start = copy(text, *text == '-' || *text == '+', plain);
    const char *at = copy_whole_part(start, mark, plain);
    if (*at == mark && count_digits(at + 1) > 0)
        at = copy(at + 1, count_digits(at + 1), g_string_append_c(plain, '.'));
    g_string_append(plain, at);
    return at > start && !g_ascii_isdigit(at[strspn(at, ".,' ")]);
}
