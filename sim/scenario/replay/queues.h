/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The queue that a recorded job asks for when it is replayed, and those that the configuration
 * lacks. */
#pragma once

#include "model/config/config.h"
#include "workloads/fields.h"
#include "workloads/trace.h"

typedef struct YsRedirects YsRedirects;

/* `setting` is history.queues. It and `config` may be NULL, and must outlive the result. */
YsRedirects *ys_redirects_new(const YsSetting *setting, const YsConfig *config, GError **error);
void ys_redirects_free(YsRedirects *redirects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsRedirects, ys_redirects_free)

/* The first of: the queue that the setting names for the row's; the request that leads to the
 * row's own; the setting's queue for the rest; the row's own. A history tells where a job ran,
 * which is not always what its client asked for. */
const char *ys_redirects_apply(YsRedirects *redirects, const YsRow *row);

/* Warns of the setting's pairs that no row has matched. */
void ys_redirects_warn_of_idle(const YsRedirects *redirects, YsFindings *findings);

/* Whether the name is neither that of a leaf nor that of one that could be created. */
bool ys_queue_is_missing(const YsConfig *config, const char *queue);

/* Warns of the jobs that ask for such a queue and that no mapping sends elsewhere. */
void ys_warn_of_missing_queues(const YsConfig *config, const YsTrace *trace, YsFindings *findings);
