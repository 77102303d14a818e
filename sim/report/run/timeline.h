/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The samples of one trial, by queue and partition: the file of --timeline, and the page's charts.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "sim/engine/trial.h"
#include "sim/report/document.h"

typedef struct YsTimeline YsTimeline;

/* `cluster` must outlive it. */
YsTimeline *ys_timeline_new(const YsCluster *cluster);
void ys_timeline_free(YsTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsTimeline, ys_timeline_free)

/* Fills the timeline at a round interval that gives some hundreds of samples in `span`. */
YsSampling ys_timeline_sampling(YsTimeline *timeline, YsTime span);

/* Marks a refresh on the charts and in the file. They come in the order of time. */
void ys_timeline_mark(YsTimeline *timeline, const YsRefreshOutcome *refresh);

/* Charts of the cluster, and of the first few of `ranked`, which holds the leaves' YsScopes. */
void ys_add_timeline(YsDocument *document, const YsTimeline *timeline, const GPtrArray *ranked);

/* A row for each sample of each leaf on each partition. */
void ys_timeline_write_csv(const YsTimeline *timeline, FILE *out);
