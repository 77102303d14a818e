/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The kinds of ApplicationMaster. */
#pragma once

#include "sim/engine/master.h"

extern const YsMasterKind ys_plain_master;
extern const YsMasterKind ys_staged_master;
extern const YsMasterKind ys_elastic_master;
extern const YsMasterKind ys_executors_master;
extern const YsMasterKind ys_mapreduce_master;
