/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whole files in memory. */
#pragma once

#include "base/bounds.h"
#include "base/error.h"

/* What messages call the file at `path`: the path itself, unless that is "-". */
const char *ys_file_name(const char *path);

/* All the bytes of a file, or of standard input for "-". More than `limit` is an error. */
GString *ys_file_read(const char *path, size_t limit, GError **error);

/* The same, but of a gzip file the data in it, to which the limit applies too. */
GString *ys_file_read_unpacked(const char *path, size_t limit, GError **error);
