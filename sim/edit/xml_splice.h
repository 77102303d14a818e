/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Changes values in the text of a Hadoop file, and leaves every other byte as it is. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *key;
    const char *value;    /* needs no escaping */
    unsigned passed_over; /* how many of the key's last definitions to leave alone */
} YsSplice;

/* `bytes` are a well-formed document, as saved. A key with no definition to change gets a new
 * property, in the style of the last. Returns NULL if the encoding cannot be kept. */
GString *ys_xml_splice(const GString *bytes, const YsSplice *splices, size_t n_splices);
