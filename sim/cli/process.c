/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/cli/process.h"

#include <signal.h>
#include <unistd.h>

/* Work that is blocked, as on a pipe that nobody reads, never sees the flag. */
#define SECONDS_TO_CLEAN_UP 5

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static gint caught; /* the number of the first signal */
static gint is_out_of_memory;
static const YsOutputs *volatile watched;

void ys_process_watch(const YsOutputs *outputs)
{
    watched = outputs;
}

static void discard_outputs(void)
{
    if (watched)
        ys_outputs_discard(watched);
}

/* Without SA_RESTART, so that a blocked call fails instead of waiting on. */
static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Of several threads that get here, the first ends the process. */
void ys_exit_out_of_memory(void)
{
    static const char MESSAGE[] = "yarnsim: error: memory ran out. Give it more, lower --jobs, or "
                                  "use a shorter trace or a smaller load.\n";
    while (!g_atomic_int_compare_and_exchange(&is_out_of_memory, 0, 1))
        pause();
    discard_outputs();
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _exit(YS_EXIT_BAD_INPUT);
}

/* A signal that our parent had us ignore, as nohup does, stays ignored. */
static void handle_interrupts(void (*handler)(int))
{
    for (size_t i = 0; i < G_N_ELEMENTS(INTERRUPTS); i++) {
        struct sigaction old;
        if (sigaction(INTERRUPTS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            set_handler(INTERRUPTS[i], handler);
    }
}

static void on_alarm(G_GNUC_UNUSED int number)
{
    discard_outputs();
    ys_interrupt_release();
}

static void on_interrupt(int number)
{
    if (!g_atomic_int_compare_and_exchange(&caught, 0, number))
        return;
    set_handler(SIGALRM, on_alarm);
    alarm(SECONDS_TO_CLEAN_UP);
}

void ys_interrupt_catch(void)
{
    handle_interrupts(on_interrupt);
}

const gint *ys_interrupt_flag(void)
{
    return &caught;
}

void ys_interrupt_release(void)
{
    handle_interrupts(SIG_DFL);
    int number = g_atomic_int_get(&caught);
    if (number != 0)
        raise(number);
}
