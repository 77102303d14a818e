/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a command reports, and the one place where a format is chosen.
 *
 * A report pairs a function that describes a result for people with one that puts it for programs.
 * It points to the result, which must outlive it. */
#pragma once

#include "sim/report/data.h"
#include "sim/report/document.h"
#include "sim/scenario/scenario.h"

typedef struct {
    const char *title; /* of its page */
    void (*describe)(YsDocument *document, const void *result);
    void (*put)(YsData *data, const void *result);
    const void *result;
    YsData *begun; /* if not NULL, what was put during the work, for `put` to go on with */
} YsReport;

void ys_report_write(YsReport report, YsFormat format, FILE *out);

/* What a page says of where its figures come from, since its reader has not seen the terminal. */
typedef struct {
    const char *command;
    const YsScenario *scenario;
    uint64_t seed;
    const YsFindings *findings;
} YsProvenance;

void ys_report_write_page(YsReport report, const YsProvenance *provenance, FILE *out);
