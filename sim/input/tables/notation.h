/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How one table writes its numbers and dates. 1,500 and 03/01/2024 can each be read in two ways, so
 * the table's other cells have to decide. */
#pragma once

#include "sim/input/tables/header.h"

typedef struct {
    const YsHeader *header;
    bool trusts_points; /* no number can have a decimal comma, so a point is always decimal */
    bool has_looked_ahead;
    /* What the cells that have only one reading show. */
    bool has_decimal_point;
    bool has_decimal_comma;
    bool has_day_first;
    bool has_month_first;
    GString *by_point; /* the two readings of the last number */
    GString *by_comma;
    GStringChunk *cells; /* the rewritten ones */
} YsNotation;

/* For the rows that `csv` has yet to read. */
YsNotation ys_notation_new(const YsHeader *header, const YsCsv *csv);
void ys_notation_clear(YsNotation *notation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsNotation, ys_notation_clear)

/* Points each of the row's cells to a text that the parsers of units.h and dates.h take, until the
 * next call. A number with two readings is an error; other faults are left to those parsers. */
bool ys_notation_respell(YsNotation *notation, YsCsv *row, GError **error);
