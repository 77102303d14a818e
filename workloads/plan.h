/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Plans as a trace keeps them: each in one block of memory, and shared by the jobs that have equal
 * ones. */
#pragma once

#include <glib.h>

#include "workloads/job.h"

/* A copy that borrows only the names, labels and distributions. `stages` gets its stages, for the
 * caller to put in strings of its own. Free the plan with g_free. */
YsPlan *ys_plan_copy(const YsPlan *plan, YsStage **stages);

/* For a hash table of plans whose equal strings have one address. */
guint ys_plan_hash(const void *plan);
gboolean ys_plans_equal(const void *one, const void *other);

/* Gives the job its plan, and the `tasks`, `task`, `kind` and `duration` that sum it up. */
void ys_job_set_plan(YsJob *job, const YsPlan *plan);
