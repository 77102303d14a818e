/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Dates and clock times, as people and spreadsheets write them. */
#pragma once

#include "base/error.h"
#include "base/types.h"

/* Milliseconds since 1970 under each reading of a date such as 03/01/2024; YS_NEVER under one that
 * gives no date. Most dates have only one reading, which both then hold. */
typedef struct {
    YsTime day_first;
    YsTime month_first;
    bool has_zone; /* else it is taken for UTC */
} YsDate;

/* "2024-03-01", "2024/3/1", "01.03.2024", "1/3/2024", "1 Mar 2024" or "March 1, 2024", from 1970
 * on. A clock time may follow, and then "Z", "UTC" or an offset. */
bool ys_date_scan(const char *text, YsDate *date);

/* The date's only reading, or YS_NEVER if it has two. */
YsTime ys_date_time(YsDate date);

/* Whether the text is meant for a date, even a wrong one. */
bool ys_is_like_date(const char *text);

/* Like the parsers of units.h. A date with two readings is an error. */
bool ys_parse_date(const char *name, const char *text, YsOrigin origin, YsTime *time,
                   bool *has_zone, GError **error);

/* "2024-03-01 09:15:00.000". The caller frees it. */
char *ys_format_date(YsTime time);

/* The time since midnight of "09:15", "9:15:30.5" or "9:15 pm". The hours may pass 23. */
bool ys_clock_scan(const char *text, YsTime *time);

/* What a bare number may stand for, if it is no count of seconds: "epoch milliseconds", "a date
 * written as YYYYMMDD" and the like. NULL if it looks like no date from 2000 to 2049. */
const char *ys_date_in_number(double number);
