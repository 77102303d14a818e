/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps users' text from becoming anything but text. */
#pragma once

#include <glib.h>

/* A copy with "\x1b" or "\u202e" in place of control characters (line ends too), marks that
 * reorder text, and bytes that are not UTF-8. */
char *ys_printable(const char *text);

/* The same, but it keeps "\n": for messages of several lines. */
char *ys_printable_lines(const char *text);

/* Appends one CSV field, printable but for tabs and line ends, and quoted if it needs to be. Text
 * that a spreadsheet would take for a formula gets an apostrophe in front; plain numbers, such as
 * -1, stay as they are. */
void ys_append_csv_field(GString *out, const char *text);

/* Appends printable lines as the text of an HTML element or of a quoted attribute. */
void ys_append_html(GString *out, const char *text);

/* The same, between two pieces of markup. */
void ys_append_html_between(GString *out, const char *before, const char *text, const char *after);
