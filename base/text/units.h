/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Numbers and units as people write them, both ways. Nothing here depends on the locale. */
#pragma once

#include "base/error.h"
#include "base/types.h"

/* The greatest time and memory that can be written. Sums of many of them cannot overflow. */
#define YS_MAX_TIME (INT64_C(1000) * 365 * YS_DAY)
#define YS_MAX_MEMORY ((int64_t)INT32_MAX)

/* Each parser reads all of `text`, but for spaces around it, and takes units in any letter case.
 * `name` is the key, column or option that the text was given for: it goes into the message, with
 * the origin. On failure the result is left alone. With NULL for `error` nothing is allocated. */

/* "12", and also "12.0" and "1e6". */
bool ys_parse_whole(const char *name, const char *text, YsOrigin origin, int64_t least,
                    int64_t most, int64_t *value, GError **error);

/* Any finite decimal number. */
bool ys_parse_number(const char *name, const char *text, YsOrigin origin, double *value,
                     GError **error);

/* The same, for a reader that skips a bad row: NaN for any other text. */
double ys_number_or_nan(const char *text);

/* true, yes, on or 1; false, no, off or 0. */
bool ys_parse_bool(const char *name, const char *text, YsOrigin origin, bool *value,
                   GError **error);

/* "896m", "2g", "2GB", "1.5GiB", "1t", all in powers of 1024; bare is megabytes. Never negative. */
bool ys_parse_memory(const char *name, const char *text, YsOrigin origin, int64_t *megabytes,
                     GError **error);

/* "250ms", "90s", "5min", "2h", "1d", "1h30min", "1:30:00"; bare is seconds. Never negative. The
 * decimal text, not its nearest double, is rounded half up to milliseconds. */
bool ys_parse_time(const char *name, const char *text, YsOrigin origin, YsTime *time,
                   GError **error);

/* "40/h", "3/5min"; bare is per second. Never negative. */
bool ys_parse_rate(const char *name, const char *text, YsOrigin origin, double *per_second,
                   GError **error);

/* "1%" or "0.01", both of which give 0.01. Any sign and size. */
bool ys_parse_share(const char *name, const char *text, YsOrigin origin, double *share,
                    GError **error);

/* The symbol of the unit that is spelt so: "min" for "Minutes", "g" for "GiB". NULL if none is. */
const char *ys_time_unit(const char *word);
const char *ys_memory_unit(const char *word);

/* Appends exact seconds with three decimals: "12.500". */
void ys_append_seconds(GString *out, YsTime time);

/* These are for people, and most of them round. The caller frees the result. */
char *ys_format_seconds(YsTime time);      /* "12.500", exactly */
char *ys_format_whole(int64_t value);      /* "10,001" */
char *ys_format_number(double value);      /* "0.446", "2.31", "1204": three digits or more */
char *ys_format_memory(int64_t megabytes); /* "896m", "2g", "1.5g", exactly */
char *ys_format_time(YsTime time);         /* "250ms", "90s", "5.2min", "24h", "7d" */
char *ys_format_rate(double per_second);   /* "40/h", "2.5/s" */
char *ys_format_percent(double share);     /* "1.37%"; "0%" and "100%" only if it is just that */
