/* SPDX-License-Identifier: GPL-3.0-or-later */
#define _DEFAULT_SOURCE /* NOLINT: the name is the C library's, for sbrk and MADV_HUGEPAGE */

#include "sim/cli/process.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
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
    set_handler(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is a failure to write */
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

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

/* Asks the system to back the heap with huge pages. A large cluster's state is spread over some
 * megabytes, and with small pages a run of bench/enterprise takes about a tenth longer. Pages that
 * are never touched cost nothing, so the heap is grown once, generously, and marked. */
void ys_prefer_huge_pages(void)
{
    const int reserve = 128 << 20;
    const int first_block = 1 << 20;
    struct rlimit space;
    struct rlimit data;
    /* Under a limit they do cost, and the reserve would make a small block fail. */
    if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur != RLIM_INFINITY ||
        getrlimit(RLIMIT_DATA, &data) != 0 || data.rlim_cur != RLIM_INFINITY)
        return;
    mallopt(M_TOP_PAD, reserve);
    mallopt(M_MMAP_THRESHOLD, 2 * first_block);
    char *start = sbrk(0);
    void *volatile block = malloc(first_block);
    char *end = sbrk(0);
    if (end > start)
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);

    free(block);
}
#else
void ys_prefer_huge_pages(void)
{
}
#endif
