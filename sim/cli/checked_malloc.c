/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ends the process in good order when any allocation fails, in any library or thread.
 *
 * These functions stand in front of the C library's. The libraries' own hooks would not do: GLib
 * has none, and overflows the stack when there is no room for its message, while libxml2, jansson
 * and zlib would blame the file that they are reading. */
#define _GNU_SOURCE /* NOLINT: the name is the C library's, for RTLD_NEXT */

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#include "sim/cli/process.h"

/* The first allocation fills these in, before there are threads. */
static void *(*next_malloc)(size_t);
static void *(*next_calloc)(size_t, size_t);
static void *(*next_realloc)(void *, size_t);
static int (*next_posix_memalign)(void **, size_t, size_t);

/* False within dlsym() itself, which in old C libraries asks for memory that it can do without. */
static bool find_next(void)
{
    static volatile bool has_begun;
    if (!has_begun) {
        has_begun = true;
        next_malloc = dlsym(RTLD_NEXT, "malloc");
        next_calloc = dlsym(RTLD_NEXT, "calloc");
        next_realloc = dlsym(RTLD_NEXT, "realloc");
        next_posix_memalign = dlsym(RTLD_NEXT, "posix_memalign");
    }
    return next_posix_memalign != NULL;
}

static void *checked(void *block, bool is_empty)
{
    if (!block && !is_empty)
        ys_exit_out_of_memory();
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */
void *malloc(size_t size)
{
    return find_next() ? checked(next_malloc(size), size == 0) : NULL;
}

void *calloc(size_t count, size_t size)
{
    return find_next() ? checked(next_calloc(count, size), count == 0 || size == 0) : NULL;
}

void *realloc(void *block, size_t size)
{
    return find_next() ? checked(next_realloc(block, size), size == 0) : NULL;
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    int code = find_next() ? next_posix_memalign(block, alignment, size) : ENOMEM;
    if (code == ENOMEM)
        ys_exit_out_of_memory();
    return code;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
