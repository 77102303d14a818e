/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The three steps of a sweep over several machines: --plan, --work and --collect. */
#pragma once

#include <stdio.h>

#include "sim/study/sweep/sweep.h"

/* Writes a line for each trial. */
void ys_sweep_plan(const YsSweep *sweep, FILE *out);

/* Reads and checks all of `in`, then writes a result line for each plan line, in the same order.
 * It builds only the points that it is asked for. */
bool ys_sweep_work(const YsGrid *grid, const YsStudyOptions *options, FILE *in, FILE *out,
                   GError **error);

typedef struct YsCollection YsCollection;

/* Fails unless `in` has exactly one sound line for each trial and nothing else. The message then
 * names the bad lines, and has the plan line of each trial that must be run again. The lines are
 * kept in a temporary file. */
YsCollection *ys_collection_read(const YsSweep *sweep, FILE *in, GError **error);
void ys_collection_free(YsCollection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsCollection, ys_collection_free)

YsTrialSource ys_collection_source(YsCollection *collection);
