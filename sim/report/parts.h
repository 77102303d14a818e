/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parts that the pages of several commands share. A terminal shows none of them. */
#pragma once

#include "sim/report/document.h"
#include "sim/scenario/scenario.h"

/* The queues' capacities, label by label. */
void ys_add_queue_tree(YsDocument *document, const YsScenario *scenario);

/* How many applications each limit harmed, with a bar for each scope. `names` has those of the
 * scopes and ends with NULL, or is NULL for one scope. */
void ys_add_limit_bars(YsDocument *document, const char *title, YsHarm harm,
                       const YsScope *const *scopes, const char *const *names);
