/* A thin-plate spline: an affine map, and for each patch a weight times a function of the distance
 * from its source. `aux` has a column for each patch. */
#pragma once

#include "kernels/pass.h"

enum {
    COLORCHECKER_SOURCES, /* the rows of `aux` */
    COLORCHECKER_WEIGHTS,
};

typedef struct {
    mt_mat3 gains;
    mt_rgb offset;
    int count;
} colorchecker_args;

typedef struct {
    mt_rgb source, weight;
} colorchecker_patch;

/* Paul Mineiro's log2, within 0.0002. The large terms of a spline nearly cancel, so darktable's
 * colours depend on that error. */
MT_INLINE float colorchecker_log2(float x)
{
    const int bits = mt_float_bits(x);
    const float mantissa = mt_bits_float((bits & 0x7fffff) | 0x3f000000);
    return ((float)bits * 0x1p-23f - 124.225515f) - 1.4980303f * mantissa -
           1.72588f / (0.352088707f + mantissa);
}

MT_INLINE float colorchecker_basis(mt_rgb p, mt_rgb source)
{
    const float squared =
        mt_square(p.r - source.r) + mt_square(p.g - source.g) + mt_square(p.b - source.b);
    return squared * colorchecker_log2(squared);
}

MT_INLINE colorchecker_patch colorchecker_patch_at(mt_image patches, int index)
{
    const colorchecker_patch patch = {mt_rgb_at(patches, index, COLORCHECKER_SOURCES),
                                      mt_rgb_at(patches, index, COLORCHECKER_WEIGHTS)};
    return patch;
}

MT_INLINE mt_rgb colorchecker_affine(mt_rgb p, const colorchecker_args *a)
{
    return mt_rgb_add(a->offset, mt_apply(&a->gains, p));
}

MT_INLINE mt_rgb colorchecker_add(mt_rgb sum, mt_rgb p, colorchecker_patch patch)
{
    return mt_rgb_add(sum, mt_scale(patch.weight, colorchecker_basis(p, patch.source)));
}

MT_INLINE void colorchecker(mt_io io, const colorchecker_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_rgb sum = colorchecker_affine(p, a);
    for (int i = 0; i < a->count; i++)
        sum = colorchecker_add(sum, p, colorchecker_patch_at(io.aux, i));
    mt_rgb_set(io.out, x, y, sum);
}
MT_PASS(colorchecker, colorchecker_args)
