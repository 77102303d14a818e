/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells what a file is, and hands it to its reader. A new format is a row in formats.c. */
#pragma once

#include "sim/input/input.h"

typedef struct {
    bool is_configuration;
    bool only_overrides; /* it builds on a stock configuration, which it does not hold */
} YsFileKind;

/* Adds the file at `path` ("-" for standard input) to the draft, and tells what it was. */
bool ys_format_read_file(const YsInputs *inputs, const char *path, YsDraft *draft,
                         YsFindings *findings, YsFileKind *kind, GError **error);
