/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A CSV file whose header names its columns, as spreadsheets and people save it. */
#pragma once

#include "sim/input/tables/header.h"

typedef struct {
    /* An entry for each of the kind's columns, in their order: "" where the cell is empty or the
     * file lacks the column. Numbers come with a decimal point, and with the header's unit if it
     * has one. */
    const char *const *cells;
    const YsHeader *header;
    const YsCsv *written; /* the row in the file's order, and its origin */
} YsTableRow;

typedef bool (*YsTableRowFunc)(const YsTableRow *row, void *data, GError **error);

/* Passes over titles, comments, units and totals. A row that does not fit the header is an error.
 */
bool ys_table_read(const YsInputFile *source, YsColumns columns, YsHolders holders,
                   YsTableRowFunc on_row, void *data, GError **error);

/* Reads the row's custom resources into `am` and `task`, at the indexes that `uses` gives them.
 * That borrows from the source. */
bool ys_table_read_amounts(const YsTableRow *row, YsResourceUses *uses, YsResource *am,
                           YsResource *task, GError **error);

/* Whether the cell says "Total" or the like. */
bool ys_is_total(const char *cell);
