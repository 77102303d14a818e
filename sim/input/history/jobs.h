/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes a job of each recorded application, from the richest account of its work. */
#pragma once

#include "sim/input/history/record.h"

/* Adds each YsAppRecord to its history. They all have summaries. */
void ys_jobs_make(const GPtrArray *records);
