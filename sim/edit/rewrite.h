/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The user's own XML with a tuning's changes in it. */
#pragma once

#include "sim/study/tune/tune.h"

/* The one file that defines the parameters, or would define those that are unset; it points into
 * `draft`. `findings` (may be NULL) hears of settings that the file will lack. */
const char *ys_rewrite_choose_file(const YsDraft *draft, const GArray *parameters,
                                   YsFindings *findings, GError **error);

/* The bytes of that file with `changes`, of YsChange. They are read back, and must give these
 * values and change no other. An export is first turned into the XML that holds the parameters. */
GString *ys_rewrite(const YsDraft *draft, const GArray *parameters, const char *path,
                    const GArray *changes, GError **error);
