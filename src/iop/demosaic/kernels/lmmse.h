/* Directional linear minimum mean square-error estimation, by Lei Zhang and Xiaolin Wu, with the
 * refinement of Lanlan Chang and Yap-Peng Tan. It works on gamma-encoded values.
 *
 * Along each axis, green - chroma is a noisy signal whose low-pass is near the truth. Each axis
 * gives a Wiener estimate and its error, and the two are weighed by those errors. */
#pragma once

#include "kernels/filters/bell.h"
#include "kernels/pass.h"

#include "bayer.h"

enum {
    LMMSE_NOISY = BAYER_PLANES, /* four: 2 * axis + kind of site */
    LMMSE_SMOOTH = LMMSE_NOISY + 4,
    LMMSE_PLANES = LMMSE_SMOOTH + 4,
};

/* Later those eight planes are two sets of colour - green, between which the medians alternate.
 * io.in is the present set: 2 * kind of site + which, where `which` is 0 for the colour of the
 * chroma sites in the site's own row, and 1 for the other. */
MT_INLINE float lmmse_excess(mt_image set, int which, bayer_site s, int dx, int dy)
{
    return bayer_at(set, 2 * bayer_kind_at(s, dx, dy) + (which ^ (dy & 1)), s, dx, dy);
}

MT_INLINE void lmmse_set_excess(mt_image set, int which, bayer_site s, float value)
{
    bayer_set(set, 2 * s.kind + which, s, value);
}

MT_INLINE void lmmse_encode(mt_io io, const bayer_args *a MT_UNUSED, int pair, int row)
{
    MT_UNROLL
    for (int kind = 0; kind < 2; kind++) {
        const float value = mt_min(mt_at(io.aux, kind, pair, row), 1.0f);
        const float curved = 1.044445f * mt_pow(value, 1.0f / 2.4f) - 0.044445f;
        mt_set(io.aux, kind, pair, row, value <= 0.001867f ? 17.0f * value : curved);
    }
}
MT_PASS(lmmse_encode, bayer_args)

MT_INLINE void lmmse_decode(mt_io io, const bayer_args *a MT_UNUSED, int pair, int row)
{
    const float value = mt_clamp(mt_at(io.out, 0, pair, row), 0.0f, 1.0f);
    const float curved = mt_pow((value + 0.044445f) * (1.0f / 1.044445f), 2.4f);
    mt_set(io.out, 0, pair, row, value <= 0.031746f ? value * (1.0f / 17.0f) : curved);
}
MT_PASS(lmmse_decode, bayer_args)

MT_INLINE float lmmse_other_colour(mt_image w, bayer_site s, int dx, int dy)
{
    return 0.5f * (bayer_raw(w, s, -dx, -dy) + bayer_raw(w, s, 0, 0) + bayer_raw(w, s, dx, dy)) -
           0.25f * (bayer_raw(w, s, -2 * dx, -2 * dy) + bayer_raw(w, s, 2 * dx, 2 * dy));
}

/* A chroma site far brighter than its surroundings takes no green beyond its neighbours'. */
MT_INLINE void lmmse_differences(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const bayer_site green_site = bayer_site_of(a, BAYER_GREEN, pair, row);
    const float chroma = bayer_raw(w, s, 0, 0);
    const float around = 0.25f * chroma + 0.0625f * bayer_corners(w, BAYER_CHROMA, s, 1);
    MT_UNROLL
    for (int dy = 0; dy < 2; dy++) {
        const int dx = 1 - dy;
        const float green = lmmse_other_colour(w, s, dx, dy);
        const float between = mt_median3(bayer_raw(w, s, -dx, -dy), bayer_raw(w, s, dx, dy), green);
        const bool stands_out = chroma > 1.75f * (around + 0.5f * green);
        bayer_set(w, LMMSE_NOISY + 2 * dy + BAYER_CHROMA, s,
                  (stands_out ? between : mt_clamp(green, 0.0f, 1.0f)) - chroma);
        bayer_set(w, LMMSE_NOISY + 2 * dy + BAYER_GREEN, green_site,
                  bayer_raw(w, green_site, 0, 0) -
                      mt_clamp(lmmse_other_colour(w, green_site, dx, dy), 0.0f, 1.0f));
    }
}
MT_PASS(lmmse_differences, bayer_args)

MT_INLINE float lmmse_along(mt_image w, int first, bayer_site s, int axis, int steps)
{
    const int dx = axis ? 0 : steps, dy = axis ? steps : 0;
    return bayer_at(w, first + 2 * axis + bayer_kind_at(s, dx, dy), s, dx, dy);
}

MT_INLINE void lmmse_low_pass(mt_io io, const bayer_args *a, int pair, int row)
{
    MT_UNROLL
    for (int plane = 0; plane < 4; plane++) {
        const bayer_site s = bayer_site_of(a, plane & 1, pair, row);
        float sum = mt_bell_tap(0) * lmmse_along(io.aux, LMMSE_NOISY, s, plane >> 1, 0);
        MT_UNROLL
        for (int i = 1; i <= MT_BELL_REACH; i++)
            sum += mt_bell_tap(i) * (lmmse_along(io.aux, LMMSE_NOISY, s, plane >> 1, -i) +
                                     lmmse_along(io.aux, LMMSE_NOISY, s, plane >> 1, i));
        bayer_set(io.aux, LMMSE_SMOOTH + plane, s, sum);
    }
}
MT_PASS(lmmse_low_pass, bayer_args)

typedef struct {
    float value, error;
} lmmse_estimate;

MT_INLINE lmmse_estimate lmmse_wiener(mt_image w, bayer_site s, int axis)
{
    float sum = 0.0f, signal = 1e-7f, noise = 1e-7f;
    MT_UNROLL
    for (int i = -4; i <= 4; i++)
        sum += lmmse_along(w, LMMSE_SMOOTH, s, axis, i);
    MT_UNROLL
    for (int i = -4; i <= 4; i++) {
        const float smooth = lmmse_along(w, LMMSE_SMOOTH, s, axis, i);
        signal += mt_square(smooth - sum * (1.0f / 9.0f));
        noise += mt_square(smooth - lmmse_along(w, LMMSE_NOISY, s, axis, i));
    }
    const float trust = signal / (signal + noise);
    const lmmse_estimate estimate = {mt_mix(lmmse_along(w, LMMSE_SMOOTH, s, axis, 0),
                                            lmmse_along(w, LMMSE_NOISY, s, axis, 0), trust),
                                     noise * trust};
    return estimate;
}

/* Leaves chroma - green in BAYER_NEW_GREEN, for the sets are still in use. */
MT_INLINE void lmmse_fuse(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const lmmse_estimate across = lmmse_wiener(io.aux, s, 0), down = lmmse_wiener(io.aux, s, 1);
    bayer_set(io.aux, BAYER_NEW_GREEN, s,
              -mt_mix(across.value, down.value, across.error / (across.error + down.error)));
}
MT_PASS(lmmse_fuse, bayer_args)

MT_INLINE void lmmse_spread(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    lmmse_set_excess(io.in, 0, s, bayer_at(w, BAYER_NEW_GREEN, s, 0, 0));
    lmmse_set_excess(io.in, 1, s, 0.25f * bayer_corners(w, BAYER_NEW_GREEN, s, 1));
    const bayer_site green = bayer_site_of(a, BAYER_GREEN, pair, row);
    MT_UNROLL
    for (int dy = 0; dy < 2; dy++)
        lmmse_set_excess(io.in, dy, green,
                         0.5f * (bayer_at(w, BAYER_NEW_GREEN, green, dy - 1, -dy) +
                                 bayer_at(w, BAYER_NEW_GREEN, green, 1 - dy, dy)));
}
MT_PASS(lmmse_spread, bayer_args)

MT_INLINE float lmmse_median_of(mt_image set, int which, bayer_site s)
{
    float values[9];
    MT_UNROLL
    for (int i = 0; i < 9; i++)
        values[i] = lmmse_excess(set, which, s, i % 3 - 1, i / 3 - 1);
    return mt_median9(values);
}

/* The median of each difference. At a chroma site, green moves half the way. */
MT_INLINE void lmmse_median(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site green = bayer_site_of(a, BAYER_GREEN, pair, row);
    lmmse_set_excess(io.out, 0, green, lmmse_median_of(io.in, 0, green));
    lmmse_set_excess(io.out, 1, green, lmmse_median_of(io.in, 1, green));
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float own = lmmse_excess(io.in, 0, s, 0, 0);
    const float change = 0.5f * (lmmse_median_of(io.in, 0, s) - own);
    lmmse_set_excess(io.out, 0, s, own + change);
    lmmse_set_excess(io.out, 1, s, lmmse_median_of(io.in, 1, s) + change);
}
MT_PASS(lmmse_median, bayer_args)

/* The mean difference of the four neighbours, each weighed down by the gradient towards it.
 * `steps` are the changes, across and down, between those neighbours. */
MT_INLINE float lmmse_refined(mt_io io, int which, bayer_site s, const float steps[2])
{
    float sum = 0.0f, weights = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 4; i++) {
        const int side = i & 1 ? 1 : -1, dx = i < 2 ? side : 0, dy = i < 2 ? 0 : side;
        const float towards = bayer_raw(io.aux, s, 2 * dx, 2 * dy) - bayer_raw(io.aux, s, 0, 0);
        const float weight = 1.0f / (1.0f + mt_abs(towards) + mt_abs(steps[i >> 1]));
        sum += weight * lmmse_excess(io.in, which, s, dx, dy);
        weights += weight;
    }
    return sum / weights;
}

MT_INLINE float lmmse_refined_at_chroma(mt_io io, int which, bayer_site s)
{
    const float steps[2] = {bayer_raw(io.aux, s, 1, 0) - bayer_raw(io.aux, s, -1, 0),
                            bayer_raw(io.aux, s, 0, 1) - bayer_raw(io.aux, s, 0, -1)};
    return lmmse_refined(io, which, s, steps);
}

MT_INLINE void lmmse_refine_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float own = lmmse_refined_at_chroma(io, 0, s);
    const float change = own - lmmse_excess(io.in, 0, s, 0, 0);
    lmmse_set_excess(io.in, 0, s, own);
    lmmse_set_excess(io.in, 1, s, lmmse_excess(io.in, 1, s, 0, 0) + change);
}
MT_PASS(lmmse_refine_green, bayer_args)

/* A colour at the chroma site beside a green one. */
MT_INLINE float lmmse_colour(mt_io io, int which, bayer_site s, int dx, int dy)
{
    return bayer_raw(io.aux, s, dx, dy) +
           (lmmse_excess(io.in, which, s, dx, dy) - lmmse_excess(io.in, dy & 1, s, dx, dy));
}

MT_INLINE void lmmse_refine_at_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_GREEN, pair, row);
    MT_UNROLL
    for (int which = 0; which < 2; which++) {
        const float steps[2] = {
            lmmse_colour(io, which, s, 1, 0) - lmmse_colour(io, which, s, -1, 0),
            lmmse_colour(io, which, s, 0, 1) - lmmse_colour(io, which, s, 0, -1)};
        lmmse_set_excess(io.in, which, s, lmmse_refined(io, which, s, steps));
    }
}
MT_PASS(lmmse_refine_at_green, bayer_args)

MT_INLINE void lmmse_refine_opposite(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    lmmse_set_excess(io.in, 1, s, lmmse_refined_at_chroma(io, 1, s));
}
MT_PASS(lmmse_refine_opposite, bayer_args)

MT_INLINE void lmmse_colours(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float new_green = bayer_raw(w, s, 0, 0) - lmmse_excess(io.in, 0, s, 0, 0);
    bayer_set(w, BAYER_NEW_GREEN, s, new_green);
    bayer_set(w, BAYER_OPPOSITE, s, new_green + lmmse_excess(io.in, 1, s, 0, 0));
    const bayer_site green = bayer_site_of(a, BAYER_GREEN, pair, row);
    bayer_set(w, BAYER_ALONG, green,
              bayer_raw(w, green, 0, 0) + lmmse_excess(io.in, 0, green, 0, 0));
    bayer_set(w, BAYER_ACROSS, green,
              bayer_raw(w, green, 0, 0) + lmmse_excess(io.in, 1, green, 0, 0));
}
MT_PASS(lmmse_colours, bayer_args)
