/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decimal numbers as they are written. They are kept as digits, so that they can be rounded without
 * binary error. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The value is digits * 10^exponent. Digits past the 19th or so are dropped. */
typedef struct {
    uint64_t digits;
    int exponent;
    bool negative; /* never for zero */
} YsDecimal;

/* Reads a number such as "-1.5e3" at the start of `text`. Returns its end, or NULL if there is
 * none. */
const char *ys_decimal_scan(const char *text, YsDecimal *number);

bool ys_decimal_is_whole(YsDecimal number);

/* The magnitude times `factor`, rounded half up; UINT64_MAX if it is greater than that. */
uint64_t ys_decimal_round(YsDecimal number, uint64_t factor);

/* Rewrites the number that starts `text` with a decimal point and no separators, and keeps what
 * follows it, such as a unit. `mark` is the decimal mark, '.' or ','; the other, a space or an
 * apostrophe may separate thousands. False if no number is written like that with this mark. */
bool ys_numeral_respell(const char *text, char mark, GString *plain);
