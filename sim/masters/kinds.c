/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/masters/kinds.h"

const YsMasterKind *ys_master_kind(const YsJob *job)
{
    switch (job->master) {
    case YS_MASTER_ELASTIC:
    case YS_MASTER_GANG:
        return &ys_elastic_master;
    case YS_MASTER_EXECUTORS:
        return &ys_executors_master;
    case YS_MASTER_MAPREDUCE:
        return &ys_mapreduce_master;
    default:
        return ys_job_n_stages(job) > 0 ? &ys_staged_master : &ys_plain_master;
    }
}
