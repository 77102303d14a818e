/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The jobs of one trial, made one at a time, in the order of their submission. */
#pragma once

#include "workloads/clients.h"

typedef struct YsArrivals YsArrivals;

/* The same seed and replication always give the same jobs. `workload` must outlive the result. */
YsArrivals *ys_arrivals_new(const YsWorkload *workload, uint64_t seed, unsigned replication);
void ys_arrivals_free(YsArrivals *arrivals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsArrivals, ys_arrivals_free)

/* When the next job is submitted; YS_NEVER if none is foreseen. */
YsTime ys_arrivals_next_time(const YsArrivals *arrivals);

/* Takes the next job. There must be one. Returns its try if its client reacts, else NULL. */
YsTry *ys_arrivals_take(YsArrivals *arrivals, YsJob *job);

/* Where to tell what became of the tries. */
YsTries *ys_arrivals_tries(YsArrivals *arrivals);
