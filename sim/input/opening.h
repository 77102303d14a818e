/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a text looks like before it is parsed: how it begins, and whether it is a template. */
#pragma once

#include "base/error.h"

#define YS_SPACES " \t\n"

/* Whether the text begins like a JSON object with a member, or like a list of them. */
bool ys_is_json(const char *text);

bool ys_opening_has(const char *text, const char *phrase);

/* If the text is a JSON object whose first key is `key`, the start of its value; else NULL. */
const char *ys_json_opens_with(const char *text, const char *key);

/* Whether the text is XML or HTML whose outermost element is `name`, in any letter case. */
bool ys_xml_opens_with(const char *text, const char *name);

/* The first placeholder or statement of a template language in the text (which may be NULL), or
 * NULL. */
const char *ys_template_find(const char *text);

/* Fails if the text has one. */
bool ys_check_rendered(const char *text, YsOrigin origin, GError **error);

/* Fails, quoting the line that begins with `found`. */
bool ys_refuse_template(const char *found, YsOrigin origin, GError **error);
