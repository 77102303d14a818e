/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the parts of a Hadoop file lie in its text, which an XML parser does not tell. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *start; /* NULL if the part is absent */
    const char *end;
} YsXmlSpan;

typedef struct {
    YsXmlSpan tag;        /* the opening one */
    const char *name_tag; /* NULL, like the next two, where there is no such tag */
    const char *value_tag;
    const char *end_tag;
    GString *name; /* with its references as written */
    GArray
        *value; /* of YsXmlSpan: the pieces between comments and CDATA marks, less their padding */
} YsXmlProperty;

typedef struct {
    GArray *properties;   /* of YsXmlProperty */
    const char *last_tag; /* the one that ends the document */
} YsXmlOutline;

/* `text` is well-formed XML in UTF-8, into which the outline points. */
YsXmlOutline ys_xml_outline(const char *text);
void ys_xml_outline_clear(YsXmlOutline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(YsXmlOutline, ys_xml_outline_clear)
