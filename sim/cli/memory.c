/* SPDX-License-Identifier: GPL-3.0-or-later */
#define _DEFAULT_SOURCE /* NOLINT: the name is the C library's, for sbrk and MADV_HUGEPAGE */

#include "sim/cli/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

/* Pages that are never touched cost nothing, so the heap is grown once, generously, and marked. */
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
