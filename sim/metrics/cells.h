/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cells of a tally, found by what their applications share. */
#pragma once

#include "sim/metrics/counts.h"

/* The pointers go by address. */
typedef struct {
    const char *queue;
    const char *partition;
    const YsUser *user;
    int32_t stream;
} YsCellKey;

struct YsCell {
    YsCellKey key;
    YsCounts counts;
    struct YsLeafBacklog *leaf; /* set by the tally; NULL if the cell is no part of a backlog */
    bool knows_leaf;
    int64_t left[YS_N_LEFT]; /* its part in what the backlog of its leaf comes to */
};

typedef struct {
    GPtrArray *all; /* in the order of their making, which unlike addresses is repeatable */
    YsCell **slots;
    unsigned bits;
    YsCell *latest; /* a burst or a lone stream asks for the same one again and again */
} YsCells;

void ys_cells_init(YsCells *cells);
void ys_cells_clear(YsCells *cells);

/* Makes the cell if there is none. It never moves. */
YsCell *ys_cells_get(YsCells *cells, const YsCellKey *key);
