/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the settings nodes.NAME.KEY to a cluster. */
#pragma once

#include "model/config/config.h"
#include "sim/scenario/draft.h"

/* The groups point into the draft. The caller frees `cluster->groups`, even after a failure. */
bool ys_nodes_read(const YsDraft *draft, YsCluster *cluster, GError **error);

/* Warns of the nodes that the ResourceManager turns away, being below the minimum allocation. */
void ys_warn_of_small_nodes(const YsDraft *draft, const YsConfig *config, YsFindings *findings);
