/* Resampling a photo of 8-bit colours as Cairo does, which darktable leaves it to: each pixel is
 * the mean under a square, which is at least one of the photo's pixels wide. */
#pragma once

#include "kernels/angle.h"
#include "kernels/filters/layer.h"

typedef struct {
    mt_vec2 origin, across, down; /* where the picture's pixels lie, in the photo's indices */
    float width;                  /* of the square */
    int column, row;              /* of one tap under it */
} overlay_tap;

typedef struct {
    int index; /* within the photo */
    float weight;
} overlay_axis;

/* Cairo knows 128 places between two pixels. Past the photo's edge, the weight is 0. */
MT_INLINE overlay_axis overlay_weigh(float place, float width, int tap, int size)
{
    const float offset = 64.0f; /* keeps the conversions' arguments positive */
    const float near = mt_clamp(place + offset + 0x1p-10f, 0.5f * offset, (float)size + 2 * offset);
    const float centre = (float)(int)(near * 128.0f) / 128.0f, reach = 0.5f * (width + 1.0f);
    const int at = (int)(centre - reach) + 1 + tap, index = at - (int)offset;
    const float weight = mt_clamp(reach - mt_abs((float)at - centre), 0.0f, 1.0f);
    const int inside = mt_iclamp(index, 0, size - 1);
    const overlay_axis axis = {inside, inside == index ? weight : 0.0f};
    return axis;
}

/* Adds one tap to the sums of red, green, blue and alpha in `out`. `aux` is the photo, in the words
 * of a layer. */
MT_INLINE void overlay_add(mt_io io, const overlay_tap *a, int x, int y)
{
    const mt_rect photo = io.aux.rect;
    const float u = a->origin.x + (float)y * a->down.x + (float)x * a->across.x;
    const float v = a->origin.y + (float)y * a->down.y + (float)x * a->across.y;
    const overlay_axis column = overlay_weigh(u, a->width, a->column, photo.width);
    const overlay_axis row = overlay_weigh(v, a->width, a->row, photo.height);
    const uint32_t word =
        ((MT_GLOBAL const uint32_t *)io.aux.data)[row.index * photo.width + column.index];
    const float weight = column.weight * row.weight;
    MT_UNROLL
    for (int c = 0; c < 4; c++)
        mt_set(io.out, c, x, y,
               mt_at(io.out, c, x, y) + weight * (c < 3 ? layer_byte(word, 16 - 8 * c) : 255.0f));
}
MT_PASS(overlay_add, overlay_tap)

typedef struct {
    float gain, rounding; /* from a sum to a byte */
    float opacity;
} overlay_mixing;

/* Lays the sums in `in` over `out`. */
MT_INLINE void overlay_mix(mt_io io, const overlay_mixing *a, int x, int y)
{
    float bytes[4];
    MT_UNROLL
    for (int c = 0; c < 4; c++)
        bytes[c] = (float)(int)(a->gain * mt_at(io.in, c, x, y) + a->rounding);
    layer_mix(io.out, x, y, mt_rgb_of(bytes[0], bytes[1], bytes[2]), bytes[3], a->opacity);
}
MT_PASS(overlay_mix, overlay_mixing)
