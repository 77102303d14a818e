/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Characters that pass for ASCII, as word processors, web pages and East Asian keyboards give them.
 * Unicode's compatibility forms would go too far: they make 102 of 10². */
#pragma once

/* Both change valid UTF-8 in place, and return it. */

/* Every kind of space becomes a plain one, and those without width are dropped. */
char *ys_fold_spaces(char *text);

/* The same, and full-width forms, curly quotes and the minus sign become ASCII. */
char *ys_fold_to_ascii(char *text);
