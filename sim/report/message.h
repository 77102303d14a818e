/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report of `explain --message`. */
#pragma once

#include "sim/advice/messages/message.h"
#include "sim/report/report.h"

/* `explain --message`. */
typedef struct {
    const YsDiagnostic *diagnostic;
    const YsMessageContext *context;
    const YsScenario *scenario; /* may be NULL */
} YsMessageResult;

YsReport ys_message_report(const YsMessageResult *result);
