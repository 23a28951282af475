/* Sampling between pixels, and the projection that rotations and perspectives share. A place is
 * in pixel indices: (0, 0) is the first pixel's centre. */
#pragma once

#include "../angle.h"
#include "../pass.h"

enum {
    WARP_BILINEAR = 1,
    WARP_BICUBIC,
    WARP_LANCZOS2,
    WARP_LANCZOS3,
    WARP_MOST_TAPS = 6
};

typedef struct {
    int filter;
    mt_vec2 least, most; /* places are held within these */
} warp_args;

MT_INLINE int warp_taps(int filter)
{
    return filter == WARP_BILINEAR ? 2 : filter == WARP_LANCZOS3 ? 6 : 4;
}

typedef struct {
    int first;
    float weights[WARP_MOST_TAPS];
} warp_axis;

/* sin(pi t) is the same for all taps but for its sign, and so leaves with the normalisation. */
MT_INLINE float warp_lanczos(int lobes, int tap, float fraction)
{
    const float t = mt_clamp(fraction, 0x1p-12f, 1.0f - 0x1p-12f) + (float)(lobes - 1 - tap);
    const float u = mt_square(t / (float)lobes);
    /* sin(pi z) / (pi z) over 1 - z^2, for z^2 = u, within 0.0001 */
    const float window = (1.0f - u) * (1.0f + u * (-0.644355f + u * (0.16297f - u * 0.018615f)));
    return ((lobes - 1 - tap) & 1 ? -window : window) / t;
}

MT_INLINE warp_axis warp_weigh(int filter, float place)
{
    const int taps = warp_taps(filter), before = (int)place;
    const float f = place - (float)before, g = 1.0f - f;
    warp_axis axis = {before + 1 - taps / 2, {g, f}};
    if (filter == WARP_BICUBIC) {
        axis.weights[0] = -0.5f * f * g * g;
        axis.weights[1] = 1.0f + f * f * (1.5f * f - 2.5f);
        axis.weights[2] = 1.0f + g * g * (1.5f * g - 2.5f);
        axis.weights[3] = -0.5f * g * f * f;
    } else if (filter != WARP_BILINEAR) {
        float sum = 0.0f;
        MT_UNROLL
        for (int i = 0; i < WARP_MOST_TAPS; i++) {
            axis.weights[i] = i < taps ? warp_lanczos(taps / 2, i, f) : 0.0f;
            sum += axis.weights[i];
        }
        const float inverse = 1.0f / sum;
        MT_UNROLL
        for (int i = 0; i < WARP_MOST_TAPS; i++)
            axis.weights[i] *= inverse;
    }
    return axis;
}

/* `aux` has the planes x, y and a gain. Columns are summed first, and what overshoots below zero is
 * cut off. */
MT_INLINE void warp_sample(mt_io io, const warp_args *a, int x, int y)
{
    const int taps = warp_taps(a->filter);
    const mt_rgb place = mt_rgb_at(io.aux, x, y);
    const warp_axis across = warp_weigh(a->filter, mt_clamp(place.r, a->least.x, a->most.x));
    const warp_axis down = warp_weigh(a->filter, mt_clamp(place.g, a->least.y, a->most.y));
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        float sum = 0.0f;
        MT_UNROLL
        for (int i = 0; i < WARP_MOST_TAPS; i++) {
            if (i >= taps)
                continue;
            float column = down.weights[0] * mt_at(io.in, plane, across.first + i, down.first);
            MT_UNROLL
            for (int j = 1; j < WARP_MOST_TAPS; j++)
                if (j < taps)
                    column +=
                        down.weights[j] * mt_at(io.in, plane, across.first + i, down.first + j);
            sum += across.weights[i] * column;
        }
        mt_set(io.out, plane, x, y, place.b > 0.0f ? mt_max(sum, 0.0f) * place.b : 0.0f);
    }
}
MT_PASS(warp_sample, warp_args)

/* From a pixel of the output: a shift, the old keystone of `clipping`, and then a homography. */
typedef struct {
    mt_vec2 shift, keystone;
    mt_mat3 matrix;
    mt_vec2 size; /* of the input; what lies outside it is black */
} warp_projection;

MT_INLINE mt_vec2 warp_keystone(const warp_projection *a, float x, float y)
{
    const float v = (y + a->shift.y) / (1.0f + (x + a->shift.x) * a->keystone.x);
    return mt_vec2_of((x + a->shift.x) / (1.0f + v * a->keystone.y), v);
}

MT_INLINE void warp_project(mt_io io, const warp_projection *a, int x, int y)
{
    const mt_vec2 flat = warp_keystone(a, (float)x, (float)y);
    const mt_rgb ray = mt_apply(&a->matrix, mt_rgb_of(flat.x, flat.y, 1.0f));
    const float u = ray.r / ray.b, v = ray.g / ray.b;
    const int inside = (u > -1.0f) & (v > -1.0f) & (u < a->size.x) & (v < a->size.y);
    mt_rgb_set(io.out, x, y, mt_rgb_of(u, v, (float)inside));
}
MT_PASS(warp_project, warp_projection)
