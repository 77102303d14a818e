/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The settings that say when something happens, and so may be dates or clock times. */
#pragma once

#include "sim/scenario/draft.h"

bool ys_is_moment(const YsFieldInfo *info);

/* Turns each date and clock time among them into a time of the run. Dates are measured from the
 * earliest of the histories, so this comes after every input. */
bool ys_moments_resolve(YsDraft *draft, YsFindings *findings, GError **error);
