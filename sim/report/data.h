/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Results for programs: one writer for JSON and CSV. Keys and columns are a contract: add to them,
 * never rename.
 *
 * A report puts its values once, nested as JSON has them. For CSV it also names the columns and
 * says where a row is due. A row takes, for each column, the last value with that key in the
 * objects that are open. So it inherits from the objects around it, and what names no column is
 * left out. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/types.h"

typedef enum {
    YS_FORMAT_TABLE,
    YS_FORMAT_CSV,
    YS_FORMAT_JSON,
} YsFormat;

/* A number, rounded as it is shown. */
typedef struct {
    double value; /* not finite if there is none */
    bool is_integer;
} YsFigure;

/* Rounds to `decimals`, or to more where three digits would not be left of a small value or of
 * its distance from 1: a rare failure must not read as none. */
YsFigure ys_figure_number(double value, int decimals);

/* The same, but an integer if the value is whole. */
YsFigure ys_figure_count(double value, int decimals);

enum {
    YS_LONGEST_KEY = 128
};

/* A key of our own from two parts. It lasts until the end of the block. */
#define YS_KEY(first, second) ys_key_join((char[YS_LONGEST_KEY]){0}, first, second)
const char *ys_key_join(char key[YS_LONGEST_KEY], const char *first, const char *second);

typedef struct YsData YsData;

/* `format` is CSV or JSON. The outermost object is open from the start. */
YsData *ys_data_new(YsFormat format);
void ys_data_free(YsData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsData, ys_data_free)

/* Nothing is written before this, so work that fails prints nothing. */
void ys_data_finish(YsData *data, FILE *out);

/* `bracket` is '{' or '['. Here and below, `key` may be users' text, and is NULL within a list. */
void ys_data_open(YsData *data, const char *key, char bracket);
void ys_data_close(YsData *data);

/* The same for what CSV shows in one cell: "3.3 3.4" for a list, "acl:2 stopped:1" for an object.
 */
void ys_data_open_cell(YsData *data, const char *key, char bracket);

/* NULL, a figure that is not finite and YS_NEVER are null, or an empty cell. Bytes that are not
 * UTF-8 become U+FFFD, and no text becomes a spreadsheet's formula. */
void ys_data_text(YsData *data, const char *key, const char *text);
void ys_data_figure(YsData *data, const char *key, YsFigure figure);
void ys_data_seconds(YsData *data, const char *key, YsTime time);
void ys_data_whole(YsData *data, const char *key, int64_t value);
void ys_data_bool(YsData *data, const char *key, bool value);

/* Null unless `is_known`. */
void ys_data_whole_if(YsData *data, const char *key, bool is_known, int64_t value);

/* NAME_mb and NAME_vcores. */
void ys_data_resource(YsData *data, const char *name, YsResource resource);

/* NAME_RESOURCE for each custom resource: the values, and their columns. */
void ys_data_custom(YsData *data, const char *name, YsResource amounts,
                    const YsCustomResources *resources);
void ys_csv_custom_columns(YsData *data, const char *name, const YsCustomResources *resources);

/* PREFIXfile and PREFIXline. */
void ys_data_origin(YsData *data, const char *prefix, YsOrigin origin);

/* For a report whose rows are not parts of its JSON. What follows does nothing for JSON. */
bool ys_data_is_csv(const YsData *data);

/* Add columns: several with commas between them, or one that may be users' text. */
void ys_csv_columns(YsData *data, const char *names);
void ys_csv_column(YsData *data, const char *name);

/* Values that only CSV has: text, text that is not escaped, and a time as "12.500". */
void ys_csv_text(YsData *data, const char *key, const char *text);
void ys_csv_verbatim(YsData *data, const char *key, const char *text);
void ys_csv_time(YsData *data, const char *key, YsTime time);

void ys_csv_row(YsData *data);

/* Hands over the lines so far, for a file too long to keep. The caller frees them. */
char *ys_csv_take(YsData *data);

/* Writes a row and closes its object. For JSON it only closes. */
void ys_data_close_row(YsData *data);
