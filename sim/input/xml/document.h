/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Streams through an XML document without ever reading anything else, and with a bound on what
 * its entities expand to. */
#pragma once

#include "base/error.h"

typedef struct YsXmlAttributes YsXmlAttributes;

/* A start tag or an end tag. An empty element gives both. */
typedef struct {
    const char *name; /* without its namespace */
    bool is_end;
    const char *text; /* since the tag before; CDATA too */
    YsOrigin origin;
    const YsXmlAttributes *attributes; /* NULL for an end tag */
} YsXmlTag;

/* Failing ends the parse. */
typedef bool YsXmlTagFunc(void *data, const YsXmlTag *tag, GError **error);

/* The value of a start tag's attribute with this local name, or NULL. The caller frees it. */
char *ys_xml_attribute(const YsXmlTag *tag, const char *name);

/* `bytes` are as saved: the document declares its own encoding. If it is not well-formed, the
 * error has the code `if_malformed`. */
bool ys_xml_parse(const GString *bytes, const char *file, YsXmlTagFunc *on_tag, void *data,
                  YsErrorCode if_malformed, GError **error);
