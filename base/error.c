/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Builds the one printable line of an error. */
#include "base/error.h"

#include "base/text/escape.h"

GQuark ys_error_quark(void)
{
    return g_quark_from_static_string("ys-error");
}

char *ys_origin_prefix(YsOrigin origin)
{
    if (!origin.file)
        return g_strdup("");
    if (origin.line <= 0)
        return g_strdup_printf("%s: ", origin.file);
    return g_strdup_printf("%s:%d: ", origin.file, origin.line);
}

bool ys_fail(GError **error, YsOrigin origin, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *prefix = ys_origin_prefix(origin);
    g_autofree char *text = g_strconcat(prefix, message, NULL);
    g_autofree char *line = ys_printable(text);
    g_set_error_literal(error, YS_ERROR, YS_ERROR_INPUT, line);
    return false;
}
