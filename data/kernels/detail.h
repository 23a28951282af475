/* Where a demosaiced picture has detail: Scharr's gradient of the root of its unbalanced mean, put
 * through a logistic curve and softened. */
#pragma once

#include "filters/bell.h"
#include "pass.h"

typedef struct {
    mt_rgb unbalance; /* undoes the white balance */
    float steepness;  /* 16 over the magnitude at which the mask is a half */
} mt_detail_args;

MT_INLINE void mt_detail_root(mt_io io, const mt_detail_args *a, int x, int y)
{
    const mt_rgb pixel = mt_rgb_max(mt_rgb_at(io.in, x, y), 0.0f);
    mt_set(io.out, 0, x, y, mt_sqrt(mt_dot(pixel, a->unbalance) * (1.0f / 3.0f)));
}
MT_PASS(mt_detail_root, mt_detail_args)

MT_INLINE float mt_scharr(mt_image in, int x, int y, int dx, int dy)
{
    const float corners =
        (mt_at(in, 0, x + dx + dy, y + dy + dx) - mt_at(in, 0, x - dx + dy, y - dy + dx)) +
        (mt_at(in, 0, x + dx - dy, y + dy - dx) - mt_at(in, 0, x - dx - dy, y - dy - dx));
    const float sides = mt_at(in, 0, x + dx, y + dy) - mt_at(in, 0, x - dx, y - dy);
    return (47.0f / 255.0f) * corners + (162.0f / 255.0f) * sides;
}

MT_INLINE void mt_detail_edges(mt_io io, const mt_detail_args *a, int x, int y)
{
    const float gradient =
        mt_sqrt(mt_square(mt_scharr(io.in, x, y, 1, 0)) + mt_square(mt_scharr(io.in, x, y, 0, 1)));
    const float magnitude = mt_clamp(gradient * 0.0625f, 0.0f, 1.0f);
    mt_set(io.out, 0, x, y, 1.0f / (1.0f + mt_rough_exp(16.0f - a->steepness * magnitude)));
}
MT_PASS(mt_detail_edges, mt_detail_args)

typedef struct {
    int dx, dy;
} mt_axis;

MT_INLINE void mt_soften_along(mt_io io, const mt_axis *a, int x, int y)
{
    float sum = mt_bell_tap(0) * mt_at(io.in, 0, x, y);
    MT_UNROLL
    for (int i = 1; i <= MT_BELL_REACH; i++)
        sum += mt_bell_tap(i) * (mt_at(io.in, 0, x - i * a->dx, y - i * a->dy) +
                                 mt_at(io.in, 0, x + i * a->dx, y + i * a->dy));
    mt_set(io.out, 0, x, y, sum);
}
MT_PASS(mt_soften_along, mt_axis)
