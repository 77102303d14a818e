/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The samples of one trial, by queue and partition: the file of --timeline, and the page's charts.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "sim/engine/trial.h"
#include "sim/report/document.h"

typedef struct YsTimeline YsTimeline;

YsTimeline *ys_timeline_new(void);
void ys_timeline_free(YsTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsTimeline, ys_timeline_free)

/* Fills the timeline at a round interval that gives some hundreds of samples in `span`. */
YsSampling ys_timeline_sampling(YsTimeline *timeline, YsTime span);

/* Charts of the cluster, and of the first few of `ranked`, which holds the leaves' YsScopes. */
void ys_add_timeline(YsDocument *document, const YsTimeline *timeline, const GPtrArray *ranked);

/* A row for each sample of each leaf on each partition. */
void ys_timeline_write_csv(const YsTimeline *timeline, FILE *out);
