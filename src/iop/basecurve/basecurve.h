/* The base curve, and exposure fusion after Mertens, Kautz and Van Reeth (2007): the curve is
 * applied at several exposures, and their Laplacian pyramids are mixed by how well each shows a
 * place. */
#pragma once

#include "kernels/curve.h"
#include "kernels/filters/wavelets.h"
#include "kernels/pass.h"

enum {
    FUSION_WEIGHT = 3, /* the plane after the colours */
    FUSION_PLANES
};

typedef struct {
    mt_norm norm;
    float exposure;
} basecurve_args;

/* `aux` is the curve. */
MT_INLINE void basecurve_each(mt_io io, const basecurve_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               mt_response_rgb(io.aux, 0, mt_scale(mt_rgb_at(io.in, x, y), a->exposure)));
}
MT_PASS(basecurve_each, basecurve_args)

MT_INLINE void basecurve_by_norm(mt_io io, const basecurve_args *a, int x, int y)
{
    const mt_rgb p = mt_scale(mt_rgb_at(io.in, x, y), a->exposure);
    mt_rgb_set(io.out, x, y, mt_rgb_clamp(mt_curve_by_norm(io.aux, &a->norm, p), 0.0f, 0x1p16f));
}
MT_PASS(basecurve_by_norm, basecurve_args)

/* ---- Fusion. `in` is a level of one exposure, and `aux` the next level expanded. ---- */

/* Saturation, nearness to mid-grey and contrast all count. */
MT_INLINE void fusion_weigh(mt_io io, const basecurve_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float top = mt_greatest(p), bottom = mt_least(p);
    const float saturation = 0.1f + 0.1f * (top - bottom) / mt_max(top, 1e-4f);
    const float exposure =
        0.2f + mt_rough_exp(-4.0f * mt_square(mt_max(top - 0.54f, 0.54f - bottom)));
    const float contrast =
        0.1f + mt_length(mt_rgb_add(p, mt_scale(mt_rgb_at(io.aux, x, y), -1.0f)));
    mt_set(io.in, FUSION_WEIGHT, x, y, saturation * exposure * contrast);
}
MT_PASS(fusion_weigh, basecurve_args)

MT_INLINE void fusion_add(mt_io io, const basecurve_args *a MT_UNUSED, int x, int y)
{
    const float weight = mt_at(io.in, FUSION_WEIGHT, x, y);
    const mt_rgb band =
        mt_rgb_add(mt_rgb_at(io.in, x, y), mt_scale(mt_rgb_at(io.aux, x, y), -1.0f));
    mt_rgb_set(io.out, x, y, mt_rgb_add(mt_rgb_at(io.out, x, y), mt_scale(band, weight)));
    mt_set(io.out, FUSION_WEIGHT, x, y, mt_at(io.out, FUSION_WEIGHT, x, y) + weight);
}
MT_PASS(fusion_add, basecurve_args)

/* Here `out` has a level's sums, and `aux` the fused picture so far, expanded. */
MT_INLINE void fusion_collapse(mt_io io, const basecurve_args *a MT_UNUSED, int x, int y)
{
    const float share = 1.0f / mt_max(mt_at(io.out, FUSION_WEIGHT, x, y), 1e-8f);
    mt_rgb_set(io.out, x, y,
               mt_rgb_add(mt_scale(mt_rgb_at(io.out, x, y), share), mt_rgb_at(io.aux, x, y)));
}
MT_PASS(fusion_collapse, basecurve_args)

/* ---- The edges of a level, as darktable has them: mirrored about the first sample, but after the
 * last. Expanding thus gains or loses there, and the coarse levels carry that far inwards. `frame`
 * is the finer level's. ---- */

MT_INLINE int fusion_fold(int position, int size)
{
    return mt_iclamp(position < size ? mt_imax(position, -position) : 2 * size - 1 - position, 0,
                     size - 1);
}

MT_INLINE void fusion_reduce_edge(mt_io io, const mt_rect *frame, int x, int y)
{
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        float sum = 0.0f;
        for (int j = -2; j <= 2; j++)
            for (int i = -2; i <= 2; i++)
                sum += mt_spline_tap(i) * mt_spline_tap(j) *
                       mt_at(io.in, plane, fusion_fold(2 * x + i, frame->width),
                             fusion_fold(2 * y + j, frame->height));
        mt_set(io.out, plane, x, y, sum);
    }
}
MT_PASS(fusion_reduce_edge, mt_rect)

MT_INLINE void fusion_expand_edge(mt_io io, const mt_rect *frame, int x, int y)
{
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        float sum = 0.0f;
        for (int j = -2; j <= 2; j++)
            for (int i = -2; i <= 2; i++) {
                const int u = fusion_fold(x + i, frame->width),
                          v = fusion_fold(y + j, frame->height);
                if (((u | v) & 1) == 0)
                    sum += mt_spline_tap(i) * mt_spline_tap(j) * mt_at(io.in, plane, u / 2, v / 2);
            }
        mt_set(io.out, plane, x, y, 4.0f * sum);
    }
}
MT_PASS(fusion_expand_edge, mt_rect)
