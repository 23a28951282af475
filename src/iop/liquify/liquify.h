/* Liquify. A pixel's displacement is the sum of round stamps. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"

enum {
    LIQUIFY_STEPS = 10 /* of a falloff's table, for a pixel of the radius */
};

typedef struct {
    int x, y, radius;
    mt_vec2 push; /* of the middle */
    float swell;  /* the push outwards, for each pixel from the middle */
    int falloff;  /* where its table begins; that ends with a 0 at the radius */
} liquify_stamp;

/* How far from an offset to the stamp's middle the source lies. */
MT_INLINE mt_vec2 liquify_displacement(const liquify_stamp *a, mt_image falloffs, float u, float v)
{
    const float steps = (float)LIQUIFY_STEPS * mt_min(mt_sqrt(u * u + v * v), (float)a->radius);
    const float share = -mt_sample(falloffs, 0, a->falloff, 0)[(int)(steps + 0.5f)];
    return mt_vec2_of(share * (a->push.x + a->swell * u), share * (a->push.y + a->swell * v));
}

MT_INLINE void liquify_add(mt_io io, const liquify_stamp *a, int x, int y)
{
    const mt_vec2 d = liquify_displacement(a, io.aux, (float)(x - a->x), (float)(y - a->y));
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) + d.x);
    mt_set(io.out, 1, x, y, mt_at(io.out, 1, x, y) + d.y);
}
MT_PASS(liquify_add, liquify_stamp)

/* From displacements to the places of warp_sample(). What lies outside a picture of this size is
 * black. */
MT_INLINE void liquify_locate(mt_io io, const mt_vec2 *size, int x, int y)
{
    const float u = (float)x + mt_at(io.in, 0, x, y), v = (float)y + mt_at(io.in, 1, x, y);
    const int inside = (u > -1.0f) & (v > -1.0f) & (u < size->x) & (v < size->y);
    mt_rgb_set(io.out, x, y, mt_rgb_of(u, v, (float)inside));
}
MT_PASS(liquify_locate, mt_vec2)

/* Sampling cuts off negative values, so a pixel that `aux` does not displace gets its own back. */
MT_INLINE void liquify_spare(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const bool stays = mt_abs(mt_at(io.aux, 0, x, y)) + mt_abs(mt_at(io.aux, 1, x, y)) == 0.0f;
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float own = mt_at(io.in, c, x, y), sampled = mt_at(io.out, c, x, y);
        mt_set(io.out, c, x, y, stays ? own : sampled);
    }
}
MT_PASS(liquify_spare, int)
