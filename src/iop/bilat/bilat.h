/* The local Laplacian filter of Paris, Hasinoff and Kautz (2011), in the fast form of Aubry et al.
 * (2014). Lightness, from 0 to 1, is remapped about six pivots. Each band of the result mixes the
 * bands of the two remappings whose pivots are nearest to the blurred lightness there.
 *
 * On the way down, a level has a plane for each remapping and one for the lightness. On the way up,
 * each remapping's plane holds the result less that remapping. */
#pragma once

#include "kernels/filters/rough_exp.h"
#include "kernels/pass.h"

enum {
    LAPLACIAN_PIVOTS = 6
};

typedef struct {
    float width;        /* of the midtones about a pivot */
    float above, below; /* the slopes outside them */
    float detail;
    int pivot;
} laplacian_args;

MT_INLINE float laplacian_lightness(mt_image lab, int x, int y)
{
    return mt_clamp(0.01f * mt_at(lab, 0, x, y), -4.0f, 100.0f);
}

/* A slope of 1 at the pivot that bends to the outer slope, and a bump that steepens the middle. */
MT_INLINE float laplacian_curve(const laplacian_args *a, float lightness, float pivot)
{
    const float offset = lightness - (pivot + 0.5f) * (1.0f / LAPLACIAN_PIVOTS);
    const float inner = mt_clamp(offset, -2.0f * a->width, 2.0f * a->width);
    const float above = a->above, below = a->below, slope = offset > 0.0f ? above : below;
    return inner + inner * mt_abs(inner) * (slope - 1.0f) * (0.25f / a->width) +
           slope * (offset - inner) +
           a->detail * offset * mt_rough_decay(offset * offset, 1.5f / (a->width * a->width));
}

MT_INLINE void laplacian_remap(mt_io io, const laplacian_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, laplacian_curve(a, laplacian_lightness(io.in, x, y), (float)a->pivot));
}
MT_PASS(laplacian_remap, laplacian_args)

MT_INLINE void laplacian_load(mt_io io, const laplacian_args *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, laplacian_lightness(io.in, x, y));
}
MT_PASS(laplacian_load, laplacian_args)

/* Among the pivots, from 0 to the last. */
MT_INLINE float laplacian_place(float lightness)
{
    return mt_clamp(lightness * LAPLACIAN_PIVOTS - 0.5f, 0.0f, LAPLACIAN_PIVOTS - 1);
}

MT_INLINE float laplacian_mix(mt_image planes, float place, int x, int y)
{
    float sum = 0.0f;
    MT_UNROLL
    for (int k = 0; k < LAPLACIAN_PIVOTS; k++)
        sum += mt_max(1.0f - mt_abs(place - (float)k), 0.0f) * mt_at(planes, k, x, y);
    return sum;
}

MT_INLINE void laplacian_turn(mt_image level, float result, int x, int y)
{
    MT_UNROLL
    for (int k = 0; k < LAPLACIAN_PIVOTS; k++)
        mt_set(level, k, x, y, result - mt_at(level, k, x, y));
}

/* The coarsest level is left as it is. */
MT_INLINE void laplacian_top(mt_io io, const laplacian_args *a MT_UNUSED, int x, int y)
{
    laplacian_turn(io.out, mt_at(io.out, LAPLACIAN_PIVOTS, x, y), x, y);
}
MT_PASS(laplacian_top, laplacian_args)

/* `aux` is the coarser level, expanded. */
MT_INLINE void laplacian_collapse(mt_io io, const laplacian_args *a MT_UNUSED, int x, int y)
{
    const float place = laplacian_place(mt_at(io.out, LAPLACIAN_PIVOTS, x, y));
    laplacian_turn(io.out, laplacian_mix(io.out, place, x, y) + laplacian_mix(io.aux, place, x, y),
                   x, y);
}
MT_PASS(laplacian_collapse, laplacian_args)

/* The finest level is not stored: a pixel needs only two of its remappings. */
MT_INLINE void laplacian_finish(mt_io io, const laplacian_args *a, int x, int y)
{
    const float lightness = laplacian_lightness(io.in, x, y), place = laplacian_place(lightness);
    const float pivot = mt_round(place - 0.5f);
    const float remapped = mt_mix(laplacian_curve(a, lightness, pivot),
                                  laplacian_curve(a, lightness, pivot + 1.0f), place - pivot);
    mt_set(io.out, 0, x, y, 100.0f * (remapped + laplacian_mix(io.aux, place, x, y)));
}
MT_PASS(laplacian_finish, laplacian_args)
