/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/masters/kinds.h"

const YsMasterKind *ys_master_kind(const YsJob *job)
{
    return ys_job_n_stages(job) > 0 ? &ys_staged_master : &ys_plain_master;
}
