/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Errors, and the place in the input that each is about. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define YS_ERROR (ys_error_quark())

typedef enum {
    YS_ERROR_INPUT,     /* bad usage or input */
    YS_ERROR_REFUSED,   /* Hadoop would not start with this configuration */
    YS_ERROR_OUTPUT,    /* a result could not be written */
    YS_ERROR_CANCELLED, /* the user asked to stop */
} YsErrorCode;

/* Where a value was written. `file` may be an option, such as "--set"; 0 stands for no line. */
typedef struct {
    const char *file;
    int line;
} YsOrigin;

#define YS_NOWHERE ((YsOrigin){NULL, 0})

GQuark ys_error_quark(void);

/* "FILE:LINE: ", "FILE: " or "", to put before a message. The caller frees it. */
char *ys_origin_prefix(YsOrigin origin);

/* Sets a YS_ERROR_INPUT that starts with the origin, and returns false. The message should give
 * the cause and then the remedy. It is made one printable line, so that a name cannot forge
 * another. */
bool ys_fail(GError **error, YsOrigin origin, const char *format, ...) G_GNUC_PRINTF(3, 4);
