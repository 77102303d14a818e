/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What goes to standard error: messages, made safe for a terminal, and a line that tells how far
 * long work has got. */
#pragma once

#include "base/findings.h"
#include "sim/study/trials.h"

/* Prints "yarnsim: KIND: TEXT", with a full stop if the text lacks one. */
void ys_tell(const char *kind, const char *format, ...) G_GNUC_PRINTF(2, 3);

void ys_tell_finding(const YsFinding *finding);

typedef struct YsProgress YsProgress;

YsProgress *ys_progress_new(void);
void ys_progress_free(YsProgress *progress);

/* Shows the studies that run with `options`, if standard error is a terminal. */
void ys_progress_follow(YsProgress *progress, YsStudyOptions *options);

/* Leaves the cursor at the start of an empty line, for other output. */
void ys_progress_erase(YsProgress *progress);

/* Shows nothing from now on, for when other output goes to the terminal during the work. */
void ys_progress_hide(YsProgress *progress);
