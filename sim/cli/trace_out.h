/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The folder of --trace-out, which replaces an earlier one and nothing else. */
#pragma once

#include "sim/cli/session.h"

typedef struct YsTraceOut YsTraceOut;

/* Opens the files among the session's outputs, and writes all but the trace. */
YsTraceOut *ys_trace_out_open(YsSession *session, const char *folder, GError **error);
void ys_trace_out_free(YsTraceOut *out);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YsTraceOut, ys_trace_out_free)

void ys_trace_out_add(YsTraceOut *out, const YsRecord *record);

/* Marks the folder as ours. Fails if an application could not be written. */
bool ys_trace_out_finish(YsTraceOut *out, GError **error);
