/* The common subset of C11 and OpenCL C in which all pixel maths is written.
 *
 * A formula gives the same bits on both sides if it uses only + - * /, comparisons, conversions
 * and the functions in these headers. docs/architecture.md gives the rules and their reasons. */
#pragma once

/* For the arguments of a pass that needs none. */
#define MT_UNUSED __attribute__((unused))

#ifdef __OPENCL_VERSION__

#pragma OPENCL FP_CONTRACT OFF

/* Intel's CPU runtime, which alone has this extension, would add a loop's terms in another order.
 */
#ifdef cl_intel_vec_len_hint
#define for _Pragma("clang loop vectorize(disable)") for
#endif

/* On a GPU, a call passes its structs through memory. Oclgrind must be able to forbid inlining. */
#ifdef __NO_INLINE__
#define MT_INLINE static inline
#else
#define MT_INLINE static inline __attribute__((always_inline))
#endif
#define MT_GLOBAL global
#define MT_UNROLL _Pragma("unroll")
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef long int64_t;
typedef ulong uint64_t;
typedef int mt_index; /* the host keeps device buffers below 2^31 samples */

#define mt_abs fabs
#define mt_sqrt sqrt
#define mt_float_bits as_int
#define mt_bits_float as_float

#else

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A call left in a pixel loop would keep it from vectorising. Under the sanitizers nothing
 * vectorises, and the copies would only be slow to compile. */
#ifdef __SANITIZE_ADDRESS__
#define MT_INLINE static inline
#define MT_UNROLL
#else
#define MT_INLINE static inline __attribute__((always_inline))
#define MT_UNROLL _Pragma("GCC unroll 64")
#endif
#define MT_GLOBAL
typedef ptrdiff_t mt_index;

#define mt_abs fabsf
#define mt_sqrt sqrtf

typedef union {
    float value;
    int bits;
} mt_float_word;

MT_INLINE int mt_float_bits(float value)
{
    return (mt_float_word){.value = value}.bits;
}

MT_INLINE float mt_bits_float(int bits)
{
    return (mt_float_word){.bits = bits}.value;
}

#endif
