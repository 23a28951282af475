/* Stretching a mask over the picture. */
#pragma once

#include "kernels/angle.h"
#include "kernels/filters/planes.h"

/* `scale` is the size of `in` over the picture's. As in darktable, their first pixels coincide, and
 * not their corners. */
MT_INLINE void rasterfile_stretch(mt_io io, const mt_vec2 *scale, int x, int y)
{
    const float u = (float)x * scale->x, v = (float)y * scale->y;
    const int left = plane_clamp_x(io.in, (int)u), right = plane_clamp_x(io.in, left + 1);
    const int top = plane_clamp_y(io.in, (int)v), bottom = plane_clamp_y(io.in, top + 1);
    const float across = u - (float)left;
    mt_set(io.out, 0, x, y,
           mt_mix(mt_mix(mt_at(io.in, 0, left, top), mt_at(io.in, 0, right, top), across),
                  mt_mix(mt_at(io.in, 0, left, bottom), mt_at(io.in, 0, right, bottom), across),
                  v - (float)top));
}
MT_PASS(rasterfile_stretch, mt_vec2)
