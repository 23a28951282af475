/* From the sensor's counts to 0 at black and 1 at saturation. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

typedef struct {
    int left, top;            /* the output's origin on the sensor */
    float black[4], range[4]; /* by site */
    /* Sensor coordinates to those of the gain maps, which are the planes of `aux`. */
    float map_scale_x, map_scale_y, map_offset_x, map_offset_y;
} rawprepare_args;

MT_INLINE float rawprepare_level(mt_io io, const rawprepare_args *a, int sensor_x, int sensor_y)
{
    return (mt_at(io.in, 0, sensor_x, sensor_y) - mt_by_site(a->black, sensor_x, sensor_y)) /
           mt_by_site(a->range, sensor_x, sensor_y);
}

MT_INLINE float rawprepare_gain(mt_image maps, const rawprepare_args *a, int sensor_x, int sensor_y)
{
    const int site = 2 * (sensor_y & 1) + (sensor_x & 1);
    const int last_x = maps.rect.width - 1, last_y = maps.rect.height - 1;
    const float u =
        mt_clamp((float)sensor_x * a->map_scale_x + a->map_offset_x, 0.0f, (float)last_x);
    const float v =
        mt_clamp((float)sensor_y * a->map_scale_y + a->map_offset_y, 0.0f, (float)last_y);
    const int i = mt_imin((int)u, last_x - 1), j = mt_imin((int)v, last_y - 1);
    const float across = u - (float)i;
    return mt_mix(mt_mix(mt_at(maps, site, i, j), mt_at(maps, site, i + 1, j), across),
                  mt_mix(mt_at(maps, site, i, j + 1), mt_at(maps, site, i + 1, j + 1), across),
                  v - (float)j);
}

MT_INLINE void rawprepare(mt_io io, const rawprepare_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, rawprepare_level(io, a, x + a->left, y + a->top));
}
MT_PASS(rawprepare, rawprepare_args)

MT_INLINE void rawprepare_flat(mt_io io, const rawprepare_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y,
           rawprepare_level(io, a, x + a->left, y + a->top) *
               rawprepare_gain(io.aux, a, x + a->left, y + a->top));
}
MT_PASS(rawprepare_flat, rawprepare_args)
