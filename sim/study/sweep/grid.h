/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The points of a sweep: every combination of the varied values, the last key changing fastest. */
#pragma once

#include "sim/scenario/draft.h"
#include "sim/scenario/scenario.h"

typedef struct {
    char *name; /* the key as typed */
    YsKeyInfo key;
    GPtrArray *values; /* as --set takes them; never empty */
} YsVaried;

/* Reads KEY=A,B,C, where each may be LOW..HIGH:STEP. Commas in brackets, parentheses or double
 * quotes are part of a value. Whether a value suits the key shows when a scenario is built. */
YsVaried *ys_varied_parse(const YsDraft *draft, const char *text, GError **error);
void ys_varied_free(YsVaried *varied);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsVaried, ys_varied_free)

typedef struct {
    const YsDraft *base; /* which Hadoop need not accept */
    GPtrArray *varied;   /* of YsVaried */
    GPtrArray *pinned;   /* the keys of the capacities that --set names, which no point rescales */
    unsigned n_points;
} YsGrid;

/* `varies` and `sets` hold the texts of --vary and --set, and end with NULL. `base` has the sets
 * in it already, and must outlive the grid. */
YsGrid *ys_grid_new(const YsDraft *base, const char *const *varies, const char *const *sets,
                    GError **error);
void ys_grid_free(YsGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsGrid, ys_grid_free)

static inline const YsVaried *ys_grid_varied(const YsGrid *grid, guint index)
{
    return grid->varied->pdata[index];
}

/* The value of the varied key with this index. */
const char *ys_grid_value(const YsGrid *grid, unsigned point, guint index);

/* "load=2, hadoop=3.3". The caller frees it. */
char *ys_grid_describe(const YsGrid *grid, unsigned point);

/* Any thread may call it. `findings` may be NULL. */
YsScenario *ys_grid_scenario(const YsGrid *grid, unsigned point, YsFindings *findings,
                             GError **error);
