/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Streams through an XML document without ever reading anything else, and with a bound on what
 * its entities expand to. */
#pragma once

#include "base/error.h"

typedef struct YsXmlAttributes YsXmlAttributes;

/* The value of the attribute with this local name, or NULL. The caller frees it. */
char *ys_xml_attribute(const YsXmlAttributes *attributes, const char *name);

/* Elements go by their local names. A function that fails ends the parse. */
typedef struct {
    bool (*start)(void *data, const char *element, const YsXmlAttributes *attributes,
                  YsOrigin origin, GError **error);
    void (*text)(void *data, const char *text, size_t length); /* in pieces; CDATA too */
    bool (*end)(void *data, const char *element, YsOrigin origin, GError **error);
} YsXmlHandler;

/* `bytes` are as saved: the document declares its own encoding. If it is not well-formed, the
 * error has the code `if_malformed`. */
bool ys_xml_parse(const GString *bytes, const char *file, const YsXmlHandler *handler, void *data,
                  YsErrorCode if_malformed, GError **error);
