/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Feeds a checksum so that it is the same on every machine, and no two lists give the same bytes.
 */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline void ys_checksum_add_whole(GChecksum *sum, int64_t value)
{
    guint64 bytes = GUINT64_TO_LE((guint64)value);
    g_checksum_update(sum, (const guchar *)&bytes, sizeof bytes);
}

/* `text` may be NULL. */
static inline void ys_checksum_add_text(GChecksum *sum, const char *text)
{
    ys_checksum_add_whole(sum, text ? (int64_t)strlen(text) : -1);
    if (text)
        g_checksum_update(sum, (const guchar *)text, -1);
}
