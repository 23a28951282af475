#include "imageio/decoders/rawspeed_hooks.hh"

#include <RawSpeed-API.h>
#include <cstdlib>
#include <new>
#include <omp.h>

extern "C" {
#include "common/pages.h"
}

namespace
{

thread_local budget_scope *current_scope;

} // namespace

budget_scope::budget_scope(mt_budget *limit) : budget(limit), level(omp_get_level())
{
    current_scope = this;
}

budget_scope::~budget_scope()
{
    current_scope = nullptr;
}

void budget_scope::charge(size_t bytes)
{
    /* No exception may leave a parallel region, where only tiles are allocated. */
    if (omp_get_level() != level)
        return;
    total += static_cast<double>(bytes);
    if (!mt_budget_admits(budget, total))
        throw over_budget();
}

int rawspeed_get_number_of_processor_cores()
{
    return omp_get_max_threads();
}

/* RawSpeed's own writes to the standard output, where a picture may be going. */
// NOLINTNEXTLINE(cert-dcl50-cpp)
void rawspeed::writeLog(DEBUG_PRIO /* priority */, const char * /* format */, ...)
{
}

/* RawSpeed asks for aligned memory for its pictures alone. The plugin does not export these two, so
 * they replace nothing in the rest of the program. */
void *operator new(size_t size, std::align_val_t alignment)
{
    if (current_scope)
        current_scope->charge(size);
    void *block = nullptr;
    if (posix_memalign(&block, static_cast<size_t>(alignment), size) != 0)
        throw std::bad_alloc();
    mt_pages_advise(block, size);
    return block;
}

void operator delete(void *block, std::align_val_t /* alignment */) noexcept
{
    free(block);
}
