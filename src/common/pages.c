#include "common/pages.h"

#include <sys/mman.h>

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
#ifdef MADV_HUGEPAGE
    madvise(pages, size, MADV_HUGEPAGE);
#endif
    return pages;
}

void mt_pages_free(void *pages, gsize size)
{
    if (pages)
        munmap(pages, MAX(size, 1));
}

#endif
