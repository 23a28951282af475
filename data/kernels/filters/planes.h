/* Moving one plane: copies, and changes of resolution. Cell (i, j) of a reduced plane covers the
 * pixels from (i, j) * cell. */
#pragma once

#include "../plane_pass.h"

MT_INLINE void plane_fill(mt_io io, const float *value, int x, int y)
{
    mt_set(io.out, 0, x, y, *value);
}
MT_PLANE_PASS(plane_fill, float)

MT_INLINE void plane_copy(mt_io io, const float *gain, int x, int y)
{
    mt_set(io.out, 0, x, y, *gain * mt_at(io.in, 0, x, y));
}
MT_PLANE_PASS(plane_copy, float)

typedef struct {
    float low, high;
} plane_bounds;

MT_INLINE void plane_limit(mt_io io, const plane_bounds *a, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_clamp(mt_at(io.in, 0, x, y), a->low, a->high));
}
MT_PLANE_PASS(plane_limit, plane_bounds)

MT_INLINE int plane_clamp_x(mt_image image, int x)
{
    return mt_iclamp(x, image.rect.x, image.rect.x + image.rect.width - 1);
}

MT_INLINE int plane_clamp_y(mt_image image, int y)
{
    return mt_iclamp(y, image.rect.y, image.rect.y + image.rect.height - 1);
}

/* Continues the rows of `in` sideways. */
MT_INLINE void plane_extend(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, plane_clamp_x(io.in, x), y));
}
MT_PASS(plane_extend, int)

MT_INLINE void plane_sum_down(mt_io io, const int *cell, int x, int y)
{
    float sum = 0.0f;
    for (int row = y * *cell; row < (y + 1) * *cell; row++)
        sum += mt_at(io.in, 0, x, plane_clamp_y(io.in, row));
    mt_set(io.out, 0, x, y, sum);
}
MT_PLANE_PASS(plane_sum_down, int)

MT_INLINE void plane_mean_across(mt_io io, const int *cell, int x, int y)
{
    float sum = 0.0f;
    for (int column = x * *cell; column < (x + 1) * *cell; column++)
        sum += mt_at(io.in, 0, plane_clamp_x(io.in, column), y);
    mt_set(io.out, 0, x, y, sum / (float)(*cell * *cell));
}
MT_PLANE_PASS(plane_mean_across, int)

/* The cell whose centre lies at or before a pixel, and the pixel's share of the way to the next. */
typedef struct {
    int index;
    float share;
} plane_place;

MT_INLINE plane_place plane_locate(int position, int cell)
{
    const float after = (float)(2 * position + 1 + cell) / (float)(2 * cell);
    const plane_place place = {(int)after - 1, after - (float)(int)after};
    return place;
}

MT_INLINE void plane_enlarge_across(mt_io io, const int *cell, int x, int y)
{
    const plane_place at = plane_locate(x, *cell);
    mt_set(io.out, 0, x, y,
           mt_mix(mt_at(io.in, 0, plane_clamp_x(io.in, at.index), y),
                  mt_at(io.in, 0, plane_clamp_x(io.in, at.index + 1), y), at.share));
}
MT_PLANE_PASS(plane_enlarge_across, int)

MT_INLINE void plane_enlarge_down(mt_io io, const int *cell, int x, int y)
{
    const plane_place at = plane_locate(y, *cell);
    mt_set(io.out, 0, x, y,
           mt_mix(mt_at(io.in, 0, x, plane_clamp_y(io.in, at.index)),
                  mt_at(io.in, 0, x, plane_clamp_y(io.in, at.index + 1)), at.share));
}
MT_PLANE_PASS(plane_enlarge_down, int)
