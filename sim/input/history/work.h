/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The work of an application whose containers or tasks are on record. */
#pragma once

#include "sim/input/history/record.h"

/* Sets the job's AM, start-up, linger and plan, if the record tells them. Else it returns false.
 * The plan lasts as long as the record and `*sketch`, which the caller frees. What is assumed is
 * noted in `history`. */
bool ys_work_out_job(const YsAppRecord *record, YsHistory *history, YsJob *job, YsSketch **sketch);
