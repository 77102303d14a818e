/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Configurations that were saved from a deployment tool before it filled them in. */
#pragma once

#include "base/error.h"

/* The first placeholder or statement of a template language in the text, or NULL. */
const char *ys_template_find(const char *text);

/* Fails if the text has one. */
bool ys_check_rendered(const char *text, YsOrigin origin, GError **error);

/* Fails, quoting the line that begins with `found`. */
bool ys_refuse_template(const char *found, YsOrigin origin, GError **error);
