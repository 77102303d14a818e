/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keys of a stream that its other keys leave without effect. */
#pragma once

#include "base/findings.h"
#include "workloads/stream.h"

void ys_warn_of_idle_keys(const YsStreamSpec *spec, const YsStream *stream, YsFindings *findings);

/* Warns of a number without a unit that was probably meant to have its neighbour's, as in
 * uniform(5, 10min). */
void ys_warn_of_bare_numbers(const YsStreamSpec *spec, YsFindings *findings);
