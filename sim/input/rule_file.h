/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The file of JSON mapping rules that a configuration may name. The model reads no files. */
#pragma once

#include "sim/scenario/draft.h"

/* Where mapping-rule-json-file is set and mapping-rule-json is not, gives the latter the file's
 * text. The file is looked for as written, then by its base name beside the configuration. If it
 * cannot be read nothing changes, for only the model knows whether the rules are needed. */
void ys_rule_file_inline(YsDraft *draft, GPtrArray *files_read);
