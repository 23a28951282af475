#include "common/pages.h"

#include <omp.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((gsize)2 << 20)

void mt_pages_advise(void *block, gsize size)
{
    const gsize into_page = (guintptr)block % (gsize)sysconf(_SC_PAGESIZE);
    if (block && size >= HUGE_PAGE)
        madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
}

#ifdef __SANITIZE_ADDRESS__ /* it watches only the heap */

void *mt_pages_new(gsize size)
{
    return g_aligned_alloc(MAX(size, 1), 1, 64);
}

void mt_pages_free(void *pages, gsize size G_GNUC_UNUSED)
{
    g_aligned_free(pages);
}

#else

void *mt_pages_new(gsize size)
{
    void *pages =
        mmap(NULL, MAX(size, 1), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    mt_pages_advise(pages, size);
    return pages;
}

void mt_pages_free(void *pages, gsize size)
{
    if (pages)
        munmap(pages, MAX(size, 1));
}

#endif

void mt_pages_touch(void *pages, gsize size)
{
    if (size < 2 * HUGE_PAGE || omp_in_parallel())
        return;
#pragma omp parallel for
    for (gsize at = 0; at < size; at += HUGE_PAGE)
        ((volatile char *)pages)[at] = 0;
}

/* Only whole huge pages go, so that none is split. */
void mt_pages_discard(void *part, gsize size)
{
    const gsize huge = HUGE_PAGE, skipped = -(guintptr)part % huge;
    if (size > skipped)
        madvise((char *)part + skipped, (size - skipped) / huge * huge, MADV_DONTNEED);
}
