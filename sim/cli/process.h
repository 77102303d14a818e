/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The process as a whole: its heap, and how it ends early, by a signal or for lack of memory,
 * without leaving unfinished files. The state is static, since a handler can reach nothing else. */
#pragma once

#include "sim/cli/outputs.h"

typedef enum {
    YS_EXIT_OK = 0,
    YS_EXIT_REQUIREMENT_UNMET = 1,
    YS_EXIT_BAD_INPUT = 2, /* also one that is too large for the memory */
    YS_EXIT_CANNOT_WRITE = 3,
} YsExitStatus;

/* Discards the outputs, says why, and exits with YS_EXIT_BAD_INPUT. It allocates nothing. */
G_GNUC_NORETURN void ys_exit_out_of_memory(void);

/* What a sudden end must discard; NULL for nothing. */
void ys_process_watch(const YsOutputs *outputs);

/* From now on a signal that would end the process only sets the flag, so that the work can clean up
 * after itself. */
void ys_interrupt_catch(void);

/* Not 0 once a signal has been caught. Read it with g_atomic_int_get. */
const gint *ys_interrupt_flag(void);

/* Gives the signals their usual effect again, and ends the process by the one that was caught, if
 * any. A shell needs that, and not an exit status, to stop the script that runs us. */
void ys_interrupt_release(void);

/* Only for speed. Call it first. */
void ys_prefer_huge_pages(void);
