/* LibRaw takes a picture's memory from malloc() or calloc(), and cannot be given any other. The
 * linker sends this plugin's calls of both here, so that the picture gets huge pages. */
#include "common/pages.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size);

void *__wrap_malloc(size_t size)
{
    void *block = __real_malloc(size);
    mt_pages_advise(block, size);
    return block;
}

void *__wrap_calloc(size_t count, size_t size)
{
    void *block = __real_calloc(count, size);
    mt_pages_advise(block, count * size);
    return block;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
