/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A trial's result in words. This is a stored format, which docs/sweeps.md defines: a change to
 * it, or to the order of the enums that it follows, needs a new YS_RESULT_FORMAT. */
#pragma once

#include "sim/metrics/result.h"
#include "sim/metrics/words.h"

#define YS_RESULT_FORMAT 2

/* Leaves out the origins of findings, since paths differ from machine to machine. */
void ys_put_result(GString *line, const YsResult *result);

/* A result that adds the same bits to a summary as the one that was put; NULL if the words are
 * no result. `format` is from 1 to YS_RESULT_FORMAT. */
YsResult *ys_take_result(YsWords *words, int format);
