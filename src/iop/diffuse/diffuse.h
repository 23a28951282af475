/* Anisotropic diffusion of wavelet bands, after Qin et al. (2012), as Aurelien Pierre extended it.
 *
 * Four terms each take a second derivative: two of the picture so far, and two of the band that is
 * being added to it. With N the second derivative across an edge and L the Laplacian, a term is
 * L + (c - 1) N to follow the edge, or L + (c - 1) (L - N) to cross it, where c falls from 1 with
 * the edge's slope. */
#pragma once

#include "kernels/filters/planes.h"
#include "kernels/filters/rough_exp.h"
#include "kernels/filters/wavelets.h"
#include "kernels/noise.h"
#include "kernels/pass.h"

/* A term adds (c - 1) * (across * N + all * L), with c = exp(-anisotropy * slope). */
typedef struct {
    float anisotropy, across, all;
} diffuse_term;

/* What the terms take from one plane. */
typedef struct {
    float laplacian, round_laplacian; /* summed speeds; terms without a direction use the second */
    diffuse_term by_picture, by_band; /* named by the plane that gives the edge */
} diffuse_terms;

typedef struct {
    mt_taps taps, band_taps;
    diffuse_terms picture, band;
    float sharpness; /* the band's gain */
    float least_variance, variance_gain;
} diffuse_args;

/* The differences within 3 x 3 taps. */
typedef struct {
    float centre, dx, dy, xx, yy, xy, corners, energy;
} diffuse_stencil;

MT_INLINE diffuse_stencil diffuse_stencil_at(mt_image image, const mt_taps *taps, int x, int y)
{
    float p[3][3], energy = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        p[i / 3][i % 3] =
            mt_at(image, 0, x + (i % 3 - 1) * taps->spacing_x, mt_tap_row(taps, y, i / 3 - 1));
        energy += mt_square(p[i / 3][i % 3]);
    }
    const float twice = 2.0f * p[1][1], falling = p[0][0] + p[2][2], rising = p[0][2] + p[2][0];
    const diffuse_stencil stencil = {p[1][1],
                                     p[1][2] - p[1][0],
                                     p[2][1] - p[0][1],
                                     p[1][0] + p[1][2] - twice,
                                     p[0][1] + p[2][1] - twice,
                                     falling - rising,
                                     (falling - twice) + (rising - twice),
                                     energy};
    return stencil;
}

/* The slope, and the products of its direction that turn a stencil into N. */
typedef struct {
    float slope, xx, yy, xy;
} diffuse_edge;

MT_INLINE diffuse_edge diffuse_edge_of(diffuse_stencil s)
{
    const float squared = s.dx * s.dx + s.dy * s.dy, inverse = 1.0f / mt_max(squared, 0x1p-100f);
    const diffuse_edge edge = {0.5f * mt_sqrt(squared), s.dx * s.dx * inverse,
                               s.dy * s.dy * inverse, 0.5f * s.dx * s.dy * inverse};
    return edge;
}

MT_INLINE float diffuse_directed(diffuse_stencil s, diffuse_edge edge, diffuse_term term)
{
    const float across = edge.xx * s.xx + edge.yy * s.yy + edge.xy * s.xy;
    return (mt_rough_decay(edge.slope, term.anisotropy) - 1.0f) *
           (term.across * across + term.all * (s.xx + s.yy));
}

MT_INLINE float diffuse_undirected(diffuse_stencil s, const diffuse_terms *terms)
{
    const float laplacian = s.xx + s.yy;
    return terms->laplacian * laplacian +
           terms->round_laplacian * (0.5f * laplacian + 0.25f * s.corners);
}

/* Adds the band `aux` to the picture `in`. */
MT_INLINE void diffuse_add(mt_io io, const diffuse_args *a, int x, int y, bool band_has_edges)
{
    const diffuse_stencil picture = diffuse_stencil_at(io.in, &a->taps, x, y);
    const diffuse_stencil band = diffuse_stencil_at(io.aux, &a->band_taps, x, y);
    const diffuse_edge edge = diffuse_edge_of(picture);
    float flow = (diffuse_undirected(picture, &a->picture) + diffuse_undirected(band, &a->band)) +
                 (diffuse_directed(picture, edge, a->picture.by_picture) +
                  diffuse_directed(band, edge, a->band.by_picture));
    if (band_has_edges) {
        const diffuse_edge ridge = diffuse_edge_of(band);
        flow += diffuse_directed(picture, ridge, a->picture.by_band) +
                diffuse_directed(band, ridge, a->band.by_band);
    }
    const float variance = a->least_variance + a->variance_gain * band.energy;
    mt_set(io.out, 0, x, y,
           mt_clamp(picture.centre + (a->sharpness * band.centre + flow / variance), 0.0f, 1e12f));
}

MT_INLINE void diffuse_by_picture(mt_io io, const diffuse_args *a, int x, int y)
{
    diffuse_add(io, a, x, y, false);
}
MT_SHARED_PASS(diffuse_by_picture, diffuse_args)

MT_INLINE void diffuse_by_both(mt_io io, const diffuse_args *a, int x, int y)
{
    diffuse_add(io, a, x, y, true);
}
MT_SHARED_PASS(diffuse_by_both, diffuse_args)

/* A picture less its blur, `aux`. */
MT_INLINE void diffuse_band(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x, y) - mt_at(io.aux, 0, x, y));
}

/* ---- Inpainting: only what is brighter than a threshold diffuses, and it starts as noise ---- */

typedef struct {
    float threshold;
    int width; /* of the picture */
} diffuse_mask_args;

/* Also writes the mask, to `aux`. darktable seeds each pixel from its place in memory. */
MT_INLINE void diffuse_seed(mt_io io, const diffuse_mask_args *a, int x, int y)
{
    const uint32_t row = 4 * y + 4 * x / a->width, column = 4 * ((uint32_t)y * a->width + x) - row;
    mt_dice dice = mt_dice_new(column + 1, (uint64_t)(column + 1) * (row + 3));
    const bool is_masked = mt_greatest(mt_rgb_at(io.in, x, y)) > a->threshold;
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float first = mt_dice_roll(&dice), value = mt_at(io.in, c, x, y);
        const mt_vec2 normal = mt_normal_pair(first, mt_dice_roll(&dice));
        const float noisy = mt_abs(value + value * ((row | column) & 1 ? normal.x : normal.y));
        mt_set(io.out, c, x, y, is_masked ? noisy : value);
    }
    mt_set(io.aux, 0, x, y, is_masked ? 1.0f : 0.0f);
}
MT_SHARED_PASS(diffuse_seed, diffuse_mask_args)

/* Where the mask `aux` is 0, `out` becomes `in`. */
MT_INLINE void diffuse_keep_unmasked(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const float kept = mt_at(io.in, 0, x, y), diffused = mt_at(io.out, 0, x, y);
    mt_set(io.out, 0, x, y, mt_at(io.aux, 0, x, y) > 0.0f ? diffused : kept);
}
MT_SHARED_PASS(diffuse_keep_unmasked, int)

MT_INLINE void diffuse_add_plainly(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x, y) + mt_at(io.aux, 0, x, y));
}
MT_SHARED_PASS(diffuse_add_plainly, int)

MT_INLINE void diffuse_limit(mt_io io, const plane_bounds *a, int x, int y)
{
    plane_limit(io, a, x, y);
}
MT_SHARED_PASS(diffuse_limit, plane_bounds)
