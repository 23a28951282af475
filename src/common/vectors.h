/* Pixel loops in the library. Plugins need none of this: each is built whole for every width. */
#pragma once

#if defined(__x86_64__) && defined(__GLIBC__)
#define MT_WIDEST_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define MT_WIDEST_VECTORS
#endif
