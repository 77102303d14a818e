/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps of fitting one stream. */
#pragma once

#include "sim/fit/fit.h"

static inline const YsRow *ys_row_at(const GArray *rows, guint index)
{
    return &g_array_index(rows, YsRow, index);
}

/* Takes over `rows`, an array of YsRow, and adds it or its parts to `classes`. The rows keep their
 * order. */
void ys_fit_add_classes(GPtrArray *classes, GArray *rows);

/* For a GHashTable of YsRow: rows are alike if one stream can make them both. */
guint ys_fit_row_hash(const void *row);
gboolean ys_fit_rows_alike(const void *one, const void *other);

/* `rows` holds at least one YsRow, and all are alike. The first adds the queue, the users and other
 * names; the second sizes and times. */
void ys_fit_names(YsFitStream *stream, const GArray *rows);
void ys_fit_sizes(YsFitStream *stream, const GArray *rows);

/* Adds the keys that say when. `rows` holds at least one YsRow, in order of submission. */
void ys_fit_timing(YsFitStream *stream, const GArray *rows, YsFitPeriod period);

/* Takes over `value`. The stream owns the result. */
YsFitSetting *ys_fit_stream_set(YsFitStream *stream, const char *key, char *value);
void ys_fit_stream_warn(YsFitStream *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets the field's key in the stream, and returns the mean of what it will draw. A field that
 * always has its default is left out. The values, at least one, are whole, and get sorted. */
double ys_fit_distribution(YsFitStream *stream, const YsFieldInfo *field, double *values,
                           size_t count);
