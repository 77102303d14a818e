/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the row of a table that names its columns, and tells what each cell under it holds. */
#pragma once

#include "base/text/csv.h"
#include "sim/input/readers.h"

#define YS_LONGEST_TITLE 64

/* The columns that a kind of table may have, ending with NULL. */
typedef const YsFieldInfo *const *YsColumns;

typedef struct {
    const YsFieldInfo *info;       /* NULL if the cells are not read */
    int column;                    /* its index among the columns */
    const char *title;             /* as written */
    char unit[8];                  /* of bare numbers; "" for the column's usual one */
    bool is_moment;                /* it takes dates and clock times */
    const YsResourceKey *resource; /* set, with `info`, in the column of a custom resource */
    bool has_alias;                /* such a column has its short title */
} YsHeading;

typedef struct {
    YsHeading headings[YS_CSV_MAX_CELLS];
    size_t width;   /* up to the last title */
    size_t n_cells; /* with the empty ones after that */
    YsOrigin origin;
} YsHeader;

/* Whose custom resources a kind of table has columns for: bits, by YsHolder. */
typedef unsigned YsHolders;

/* How many of the columns the text's header names. */
int ys_header_match(const char *text, YsColumns columns);

/* Starts `csv` on the source's text, and reads as far as the header. A repeated or misspelt column
 * is an error, as is one of an undeclared resource; any other unknown one draws a warning. */
bool ys_header_read(const YsInputFile *source, YsColumns columns, YsHolders holders, YsCsv *csv,
                    YsHeader *header, GError **error);

/* If the row holds only the columns' units, they are noted and the result is true. */
bool ys_header_take_units(YsHeader *header, const YsCsv *row);

bool ys_header_has(const YsHeader *header, const YsFieldInfo *info);

/* A title's letters and digits in lower case: "Memory (MB)" and "memory_mb" are both "memorymb". */
typedef struct {
    char text[YS_LONGEST_TITLE + 1];
} YsWord;

YsWord ys_title_word(const char *title);
