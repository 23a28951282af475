/* AMaZE, Aliasing Minimization and Zipper Elimination, by Emil Martinec.
 *
 * Along each axis, the difference green - chroma is estimated by colour ratios and by Hamilton and
 * Adams's gradients. The axes are blended by which varies less. Texture near the Nyquist limit
 * takes that choice from a wider area, and diagonal edges get a second opinion from red and blue.
 *
 * An axis is 0 across and 1 down; a diagonal is 0 falling and 1 rising. `threshold` is the level
 * at which the sensor clips. */
#pragma once

#include "kernels/pass.h"

#include "bayer.h"

/* Those that hold both kinds of site and both axes come in fours: see amaze_plane(). */
enum {
    AMAZE_GRADIENT = BAYER_PLANES,
    AMAZE_BY_RATIO = AMAZE_GRADIENT + 4,
    AMAZE_BY_SLOPE = AMAZE_BY_RATIO + 4,
    AMAZE_DOUBT = AMAZE_BY_SLOPE + 4, /* how much the two sides of an axis disagree */
    AMAZE_DIFFERENCE = AMAZE_DOUBT + 4,
    AMAZE_DRAFT = AMAZE_DIFFERENCE + 4, /* of the difference */
    AMAZE_ENERGY = AMAZE_DRAFT + 4,     /* two, by kind of site */
    AMAZE_PLANES = AMAZE_ENERGY + 2,

    /* From here on all are at chroma sites, and take the place of planes that are spent. */
    AMAZE_DISCORD = BAYER_ALONG, /* between the axes */
    AMAZE_FIRST_SHARE = BAYER_ACROSS,
    AMAZE_SUSPECT = BAYER_OPPOSITE,
    AMAZE_TEXTURE = AMAZE_ENERGY,          /* 1 in Nyquist texture, else 0 */
    AMAZE_MOMENTS = AMAZE_BY_RATIO,        /* five */
    AMAZE_MOMENT_SUMS = AMAZE_MOMENTS + 5, /* five */
    AMAZE_SHARE = AMAZE_ENERGY + 1,        /* of the vertical axis */
    AMAZE_CURVATURE = AMAZE_BY_RATIO,      /* two */
    AMAZE_EXCESS = AMAZE_BY_RATIO + 2,     /* of green over the site's own colour */
    AMAZE_OTHER_EXCESS = AMAZE_BY_RATIO + 3,
    AMAZE_DIAGONAL = AMAZE_BY_SLOPE,         /* two: the opposite colour along each diagonal */
    AMAZE_RISING_SHARE = AMAZE_BY_SLOPE + 2, /* of that estimate */
    AMAZE_MEAN = AMAZE_BY_SLOPE + 3,         /* of red and blue */
    AMAZE_FIRST_RISING_SHARE = BAYER_ACROSS,
    AMAZE_ROUGHNESS = AMAZE_DOUBT, /* two, at green sites, by diagonal */
};

#define AMAZE_TINY 1e-5f

MT_INLINE int amaze_plane(int first, int kind, int axis)
{
    return first + 2 * axis + kind;
}

MT_INLINE float amaze_along(mt_image w, int first, bayer_site s, int axis, int steps)
{
    const int dx = axis ? 0 : steps, dy = axis ? steps : 0;
    return bayer_at(w, amaze_plane(first, bayer_kind_at(s, dx, dy), axis), s, dx, dy);
}

MT_INLINE float amaze_raw(mt_image w, bayer_site s, int axis, int steps)
{
    return bayer_raw(w, s, axis ? 0 : steps, axis ? steps : 0);
}

/* The weight of the side ahead, which is the gradient behind. */
MT_INLINE float amaze_share_ahead(mt_image w, bayer_site s, int axis)
{
    const float behind = amaze_along(w, AMAZE_GRADIENT, s, axis, -1);
    return behind / (behind + amaze_along(w, AMAZE_GRADIENT, s, axis, 1));
}

/* A ratio far from 1 is not trusted. */
MT_INLINE float amaze_scaled(float value, float ratio, float otherwise)
{
    return mt_abs(1.0f - ratio) < 0.75f ? value * ratio : otherwise;
}

/* How far an estimate falls short of the value that is known at its site, against their sum. */
MT_INLINE float amaze_shortfall(float estimate, float known)
{
    return (known - estimate) / (AMAZE_TINY + estimate + known);
}

/* An estimate below the known value is `drawn` towards the range of the two samples that it came
 * from. Below half of it, it is put `between` them. */
MT_INLINE float amaze_bounded(float estimate, float known, float drawn, float between)
{
    const float bounded = 2.0f * estimate < known ? between : drawn;
    return estimate < known ? bounded : estimate;
}

/* ---- Green - chroma along each axis ---- */

MT_INLINE void amaze_gradients(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    MT_UNROLL
    for (int kind = 0; kind < 2; kind++) {
        const bayer_site s = bayer_site_of(a, kind, pair, row);
        const float centre = bayer_raw(w, s, 0, 0);
        float energy = 0.0f;
        MT_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            const float step = amaze_raw(w, s, axis, 1) - amaze_raw(w, s, axis, -1);
            bayer_set(w, amaze_plane(AMAZE_GRADIENT, kind, axis), s,
                      AMAZE_TINY + mt_abs(amaze_raw(w, s, axis, 2) - centre) +
                          mt_abs(amaze_raw(w, s, axis, -2) - centre) + mt_abs(step));
            energy += step * step;
        }
        bayer_set(w, AMAZE_ENERGY + kind, s, energy);
    }
}
MT_PASS(amaze_gradients, bayer_args)

typedef struct {
    float by_ratio, by_slope;
} amaze_guess;

MT_INLINE amaze_guess amaze_side(mt_image w, bayer_site s, int axis, int side)
{
    const float centre = bayer_raw(w, s, 0, 0), first = amaze_raw(w, s, axis, side);
    const float second = amaze_raw(w, s, axis, 2 * side);
    const float here = amaze_along(w, AMAZE_GRADIENT, s, axis, 0);
    const float there = amaze_along(w, AMAZE_GRADIENT, s, axis, 2 * side);
    const float ratio =
        first * (there + here) / (there * (AMAZE_TINY + centre) + here * (AMAZE_TINY + second));
    const float by_slope = first + 0.5f * (centre - second);
    const amaze_guess guess = {amaze_scaled(centre, ratio, by_slope), by_slope};
    return guess;
}

MT_INLINE void amaze_guesses(mt_image w, const bayer_args *a, bayer_site s)
{
    const float centre = bayer_raw(w, s, 0, 0), sign = s.kind == BAYER_GREEN ? -1.0f : 1.0f;
    amaze_guess joined[2], spread[2];
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const amaze_guess behind = amaze_side(w, s, axis, -1), ahead = amaze_side(w, s, axis, 1);
        const float share = amaze_share_ahead(w, s, axis);
        joined[axis].by_ratio = mt_mix(behind.by_ratio, ahead.by_ratio, share);
        joined[axis].by_slope = mt_mix(behind.by_slope, ahead.by_slope, share);
        spread[axis].by_ratio = mt_square(ahead.by_ratio - behind.by_ratio);
        spread[axis].by_slope = mt_square(ahead.by_slope - behind.by_slope);
    }
    /* Ratios mean nothing near clipping. */
    const bool is_bright =
        mt_max(mt_max(joined[0].by_slope, joined[1].by_slope), centre) > 0.8f * a->threshold;
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const float by_ratio = is_bright ? joined[axis].by_slope : joined[axis].by_ratio;
        const float doubt = is_bright ? spread[axis].by_slope : spread[axis].by_ratio;
        bayer_set(w, amaze_plane(AMAZE_BY_RATIO, s.kind, axis), s, sign * (by_ratio - centre));
        bayer_set(w, amaze_plane(AMAZE_BY_SLOPE, s.kind, axis), s,
                  sign * (joined[axis].by_slope - centre));
        bayer_set(w, amaze_plane(AMAZE_DOUBT, s.kind, axis), s,
                  mt_min(doubt, spread[axis].by_slope));
    }
}

MT_INLINE void amaze_guess_at_chroma(mt_io io, const bayer_args *a, int pair, int row)
{
    amaze_guesses(io.aux, a, bayer_site_of(a, BAYER_CHROMA, pair, row));
}
MT_PASS(amaze_guess_at_chroma, bayer_args)

MT_INLINE void amaze_guess_at_green(mt_io io, const bayer_args *a, int pair, int row)
{
    amaze_guesses(io.aux, a, bayer_site_of(a, BAYER_GREEN, pair, row));
}
MT_PASS(amaze_guess_at_green, bayer_args)

MT_INLINE float amaze_variance3(float behind, mt_image w, int first, bayer_site s, int axis)
{
    const float here = amaze_along(w, first, s, axis, 0), ahead = amaze_along(w, first, s, axis, 2);
    return mt_square(behind - here) + mt_square(here - ahead) + mt_square(ahead - behind);
}

/* The steadier of the two guesses, kept from overshooting. io.in has the result so far. */
MT_INLINE float amaze_difference(mt_io io, const bayer_args *a, bayer_site s, int axis)
{
    const mt_image w = io.aux;
    const float centre = bayer_raw(w, s, 0, 0), sign = s.kind == BAYER_GREEN ? -1.0f : 1.0f;
    const float by_ratio = amaze_along(w, AMAZE_BY_RATIO, s, axis, 0);
    const float by_slope = amaze_along(w, AMAZE_BY_SLOPE, s, axis, 0);
    const bool slope_is_steadier =
        amaze_variance3(amaze_along(w, AMAZE_BY_SLOPE, s, axis, -2), w, AMAZE_BY_SLOPE, s, axis) <
        amaze_variance3(amaze_along(io.in, 0, s, axis, -2), w, AMAZE_BY_RATIO, s, axis);
    const float estimate = centre + sign * (slope_is_steadier ? by_slope : by_ratio);
    const float behind = amaze_raw(w, s, axis, -1), ahead = amaze_raw(w, s, axis, 1);
    const float between = mt_median3(behind, ahead, estimate);
    const float drawn = mt_mix(estimate, between, 3.0f * amaze_shortfall(estimate, centre));
    const float bounded = amaze_bounded(estimate, centre, drawn, between);
    return sign * ((estimate > a->threshold ? between : bounded) - centre);
}

MT_INLINE void amaze_differences(mt_io io, const bayer_args *a, int pair, int row)
{
    MT_UNROLL
    for (int kind = 0; kind < 2; kind++) {
        const bayer_site s = bayer_site_of(a, kind, pair, row);
        const float across = amaze_difference(io, a, s, 0);
        const float down = amaze_difference(io, a, s, 1);
        bayer_set(io.out, amaze_plane(0, kind, 0), s, across);
        bayer_set(io.out, amaze_plane(0, kind, 1), s, down);
        if (kind == BAYER_CHROMA)
            bayer_set(io.aux, AMAZE_DISCORD, s, mt_square(down - across));
    }
}
MT_PASS(amaze_differences, bayer_args)

/* ---- The choice between the axes ---- */

typedef struct {
    float variation, doubt;
} amaze_unrest;

/* The variation is taken about the sum of four differences, not about their mean. */
MT_INLINE amaze_unrest amaze_side_unrest(mt_image w, bayer_site s, int axis, int side)
{
    float sum = 0.0f, squares = 0.0f, doubt = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 4; i++) {
        const float difference = amaze_along(w, AMAZE_DIFFERENCE, s, axis, i * side);
        sum += difference;
        squares += difference * difference;
        if (i < 3)
            doubt += amaze_along(w, AMAZE_DOUBT, s, axis, i * side);
    }
    const amaze_unrest unrest = {squares + 2.0f * sum * sum, doubt};
    return unrest;
}

MT_INLINE amaze_unrest amaze_axis_unrest(mt_image w, bayer_site s, int axis)
{
    const amaze_unrest behind = amaze_side_unrest(w, s, axis, -1);
    const amaze_unrest ahead = amaze_side_unrest(w, s, axis, 1);
    const float share = amaze_share_ahead(w, s, axis);
    const amaze_unrest unrest = {mt_mix(behind.variation, ahead.variation, share),
                                 mt_mix(behind.doubt, ahead.doubt, share)};
    return unrest;
}

MT_INLINE float amaze_share(float part, float other)
{
    const float floor = AMAZE_TINY * AMAZE_TINY;
    return (part + floor) / ((part + floor) + (other + floor));
}

/* Variation decides where doubt agrees with it and is less sure. */
MT_INLINE void amaze_first_share(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const amaze_unrest across = amaze_axis_unrest(io.aux, s, 0);
    const amaze_unrest down = amaze_axis_unrest(io.aux, s, 1);
    const float by_variation = amaze_share(across.variation, down.variation);
    const float by_doubt = amaze_share(across.doubt, down.doubt);
    const bool is_surer = ((0.5f - by_variation) * (0.5f - by_doubt) > 0.0f) &
                          (mt_abs(0.5f - by_doubt) < mt_abs(0.5f - by_variation));
    bayer_set(io.aux, AMAZE_FIRST_SHARE, s, is_surer ? by_variation : by_doubt);
}
MT_PASS(amaze_first_share, bayer_args)

/* The eight sites a knight's move away. */
MT_INLINE float amaze_knights(mt_image w, int plane, bayer_site s)
{
    float sum = 0.0f;
    MT_UNROLL
    for (int dy = -2; dy <= 2; dy++)
        if (dy != 0)
            sum += bayer_at(w, plane, s, dy & 1 ? -2 : -1, dy) +
                   bayer_at(w, plane, s, dy & 1 ? 2 : 1, dy);
    return sum;
}

/* A weighted sum over the thirteen nearest sites of a kind. */
MT_INLINE float amaze_quincunx(mt_image w, int plane, bayer_site s, float centre, float near,
                               float sides, float far)
{
    return centre * bayer_at(w, plane, s, 0, 0) + near * bayer_corners(w, plane, s, 1) +
           sides * bayer_sides(w, plane, s, 2) + far * bayer_corners(w, plane, s, 2);
}

/* In Nyquist texture the axes disagree more than the gradients explain. */
MT_INLINE void amaze_suspect_texture(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float discord =
        amaze_quincunx(w, AMAZE_DISCORD, s, 0.1465973f, 0.1035927f, 0.0732036f, 0.0365544f);
    const float energy = amaze_quincunx(w, AMAZE_ENERGY + BAYER_CHROMA, s, 0.0738441f, 0.0521818f,
                                        0.0368742f, 0.0184132f) +
                         0.0620751f * bayer_sides(w, AMAZE_ENERGY + BAYER_GREEN, s, 1) +
                         0.0309973f * amaze_knights(w, AMAZE_ENERGY + BAYER_GREEN, s);
    bayer_set(w, AMAZE_SUSPECT, s, discord > 0.5f * energy ? 1.0f : 0.0f);
}
MT_PASS(amaze_suspect_texture, bayer_args)

/* A majority of nine settles it. For each axis, a textured site then offers the first and second
 * moments of its differences from the two greens. */
MT_INLINE void amaze_texture(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const bool is_texture = amaze_quincunx(w, AMAZE_SUSPECT, s, 1.0f, 1.0f, 1.0f, 0.0f) > 4.5f;
    bayer_set(w, AMAZE_TEXTURE, s, is_texture ? 1.0f : 0.0f);
    bayer_set(w, AMAZE_MOMENTS + 4, s, is_texture ? 0.5f : 0.0f);
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const float behind = bayer_raw(w, s, 0, 0) - amaze_raw(w, s, axis, -1);
        const float ahead = bayer_raw(w, s, 0, 0) - amaze_raw(w, s, axis, 1);
        const float mean = 0.5f * (behind + ahead), squares = behind * behind + ahead * ahead;
        bayer_set(w, AMAZE_MOMENTS + axis, s, is_texture ? mean : 0.0f);
        bayer_set(w, AMAZE_MOMENTS + 2 + axis, s, is_texture ? squares : 0.0f);
    }
}
MT_PASS(amaze_texture, bayer_args)

MT_INLINE float amaze_seven(mt_image w, int plane, bayer_site s, int dx, int dy)
{
    float sum = bayer_at(w, plane, s, 0, 0);
    MT_UNROLL
    for (int i = 2; i <= 6; i += 2)
        sum += bayer_at(w, plane, s, -i * dx, -i * dy) + bayer_at(w, plane, s, i * dx, i * dy);
    return sum;
}

MT_INLINE void amaze_sum_moments(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    MT_UNROLL
    for (int i = 0; i < 5; i++)
        bayer_set(io.aux, AMAZE_MOMENT_SUMS + i, s,
                  amaze_seven(io.aux, AMAZE_MOMENTS + i, s, 0, 1));
}
MT_PASS(amaze_sum_moments, bayer_args)

/* Texture chooses by the variance over its part of 7 x 7 sites of the same colour. */
MT_INLINE void amaze_area_share(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float weight = amaze_seven(w, AMAZE_MOMENT_SUMS + 4, s, 1, 0);
    float variance[2];
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++)
        variance[axis] = mt_abs(weight * amaze_seven(w, AMAZE_MOMENT_SUMS + 2 + axis, s, 1, 0) -
                                mt_square(amaze_seven(w, AMAZE_MOMENT_SUMS + axis, s, 1, 0)));
    const float by_area = amaze_share(variance[0], variance[1]);
    const float first = bayer_at(w, AMAZE_FIRST_SHARE, s, 0, 0);
    bayer_set(w, AMAZE_FIRST_SHARE, s,
              bayer_at(w, AMAZE_TEXTURE, s, 0, 0) > 0.0f ? by_area : first);
}
MT_PASS(amaze_area_share, bayer_args)

/* A share in io.aux gives way to the mean of its neighbours if that is more decided. Those above
 * count with the result so far, io.in. */
MT_INLINE void amaze_decide(mt_io io, const bayer_args *a, int pair, int row)
{
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float above = bayer_at(io.in, 0, s, -1, -1) + bayer_at(io.in, 0, s, 1, -1);
    const float below = bayer_at(io.aux, 0, s, -1, 1) + bayer_at(io.aux, 0, s, 1, 1);
    bayer_set(io.out, 0, s,
              bayer_more_decided(bayer_at(io.aux, 0, s, 0, 0), 0.25f * (above + below)));
}
MT_PASS(amaze_decide, bayer_args)

MT_INLINE float amaze_blend_axes(mt_image w, bayer_site s, float vertical_share)
{
    return mt_mix(amaze_along(w, AMAZE_DIFFERENCE, s, 0, 0),
                  amaze_along(w, AMAZE_DIFFERENCE, s, 1, 0), vertical_share);
}

MT_INLINE void amaze_curvatures(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float share = bayer_at(w, AMAZE_SHARE, s, 0, 0);
    const float green = bayer_raw(w, s, 0, 0) + amaze_blend_axes(w, s, share);
    const bool is_texture = bayer_at(w, AMAZE_TEXTURE, s, 0, 0) > 0.0f;
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const float bend = green - 0.5f * (amaze_raw(w, s, axis, -1) + amaze_raw(w, s, axis, 1));
        bayer_set(w, AMAZE_CURVATURE + axis, s, is_texture ? bend * bend : 0.0f);
    }
}
MT_PASS(amaze_curvatures, bayer_args)

/* In texture, the axis along which that green curves less has the last word. */
MT_INLINE void amaze_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    float curvature[2];
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++)
        curvature[axis] = amaze_quincunx(w, AMAZE_CURVATURE + axis, s, 0.169917f, 0.108947f,
                                         0.069855f, 0.0287182f);
    const float by_curvature = amaze_share(curvature[0], curvature[1]);
    const float decided = bayer_at(w, AMAZE_SHARE, s, 0, 0);
    const bool is_texture = bayer_at(w, AMAZE_TEXTURE, s, 0, 0) > 0.0f;
    bayer_set(w, AMAZE_EXCESS, s, amaze_blend_axes(w, s, is_texture ? by_curvature : decided));
}
MT_PASS(amaze_green, bayer_args)

/* ---- The second opinion from the diagonals ---- */

MT_INLINE float amaze_slant(mt_image w, bayer_site s, int diagonal, int steps)
{
    return bayer_raw(w, s, steps, diagonal ? -steps : steps);
}

MT_INLINE void amaze_roughness(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_GREEN, pair, row);
    const float centre = bayer_raw(w, s, 0, 0);
    MT_UNROLL
    for (int diagonal = 0; diagonal < 2; diagonal++)
        bayer_set(w, AMAZE_ROUGHNESS + diagonal, s,
                  mt_square(centre - amaze_slant(w, s, diagonal, -1)) +
                      mt_square(centre - amaze_slant(w, s, diagonal, 1)));
}
MT_PASS(amaze_roughness, bayer_args)

/* The other colour at a site, from its own value and the next two samples on one side. */
MT_INLINE float amaze_carry(float own, float first, float second)
{
    return amaze_scaled(own, 2.0f * first / (AMAZE_TINY + own + second),
                        first + 0.5f * (own - second));
}

MT_INLINE float amaze_tamed(float estimate, float own, float behind, float ahead, float clip)
{
    const float between = mt_median3(behind, ahead, estimate);
    const float drawn = mt_mix(between, estimate, 2.0f * amaze_shortfall(estimate, own));
    const float tamed = amaze_bounded(estimate, own, drawn, between);
    return tamed > clip ? mt_median3(behind, ahead, tamed) : tamed;
}

MT_INLINE float amaze_slant_gradient(mt_image w, bayer_site s, int diagonal, int side)
{
    float sum = AMAZE_TINY;
    MT_UNROLL
    for (int i = 0; i < 3; i++)
        sum += mt_abs(amaze_slant(w, s, diagonal, i * side + 1) -
                      amaze_slant(w, s, diagonal, i * side - 1));
    return sum;
}

MT_INLINE void amaze_diagonals(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float centre = bayer_raw(w, s, 0, 0);
    float roughness[2];
    MT_UNROLL
    for (int d = 0; d < 2; d++) {
        const float behind = amaze_slant(w, s, d, -1), ahead = amaze_slant(w, s, d, 1);
        const float gradient_behind = amaze_slant_gradient(w, s, d, -1);
        const float estimate =
            mt_mix(amaze_carry(centre, behind, amaze_slant(w, s, d, -2)),
                   amaze_carry(centre, ahead, amaze_slant(w, s, d, 2)),
                   gradient_behind / (gradient_behind + amaze_slant_gradient(w, s, d, 1)));
        bayer_set(w, AMAZE_DIAGONAL + d, s,
                  amaze_tamed(estimate, centre, behind, ahead, a->threshold));
        roughness[d] = 0.1371949f * bayer_sides(w, AMAZE_ROUGHNESS + d, s, 1) +
                       0.0564025f * amaze_knights(w, AMAZE_ROUGHNESS + d, s);
    }
    bayer_set(w, AMAZE_FIRST_RISING_SHARE, s, amaze_share(roughness[0], roughness[1]));
}
MT_PASS(amaze_diagonals, bayer_args)

MT_INLINE void amaze_mean(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float opposite =
        mt_mix(bayer_at(w, AMAZE_DIAGONAL, s, 0, 0), bayer_at(w, AMAZE_DIAGONAL + 1, s, 0, 0),
               bayer_at(w, AMAZE_RISING_SHARE, s, 0, 0));
    bayer_set(w, AMAZE_MEAN, s, 0.5f * (bayer_raw(w, s, 0, 0) + opposite));
}
MT_PASS(amaze_mean, bayer_args)

/* Where the diagonals are more decided than the axes, green follows the mean of red and blue. */
MT_INLINE void amaze_second_opinion(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float mean = bayer_at(w, AMAZE_MEAN, s, 0, 0), centre = bayer_raw(w, s, 0, 0);
    float green[2];
    MT_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const int dx = axis ? 0 : 2, dy = axis ? 2 : 0;
        const float behind = amaze_raw(w, s, axis, -1), ahead = amaze_raw(w, s, axis, 1);
        const float estimate =
            mt_mix(amaze_carry(mean, behind, bayer_at(w, AMAZE_MEAN, s, -dx, -dy)),
                   amaze_carry(mean, ahead, bayer_at(w, AMAZE_MEAN, s, dx, dy)),
                   amaze_share_ahead(w, s, axis));
        green[axis] = amaze_tamed(estimate, mean, behind, ahead, a->threshold);
    }
    const float share = bayer_at(w, AMAZE_SHARE, s, 0, 0);
    const float first = bayer_at(w, AMAZE_EXCESS, s, 0, 0);
    const float second = mt_mix(green[0], green[1], share) - centre;
    const bool axes_win =
        mt_abs(0.5f - bayer_at(w, AMAZE_RISING_SHARE, s, 0, 0)) < mt_abs(0.5f - share);
    bayer_set(w, AMAZE_EXCESS, s, axes_win ? first : second);
    bayer_set(w, BAYER_NEW_GREEN, s, centre + (axes_win ? first : second));
}
MT_PASS(amaze_second_opinion, bayer_args)

/* ---- Red and blue ---- */

/* From each diagonal side, by a sharpening filter. Some taps of the lower and of the rising sides
 * are not where symmetry would put them; darktable's picture has them so. */
MT_INLINE void amaze_opposite(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    float sum = 0.0f, weights = 0.0f;
    MT_UNROLL
    for (int side = 0; side < 4; side++) {
        const int dx = side & 1 ? 1 : -1, dy = side & 2 ? 1 : -1;
        const float near = bayer_at(w, AMAZE_EXCESS, s, dx, dy);
        const float facing = bayer_at(w, AMAZE_EXCESS, s, -dx, -dy);
        const float far = bayer_at(w, AMAZE_EXCESS, s, 3 * dx, 3 * dy);
        const float witness = bayer_at(w, AMAZE_EXCESS, s, -3 * dx * dy, 3 * dy);
        const float flanks = bayer_at(w, AMAZE_EXCESS, s, 3 * dx, dy) +
                             bayer_at(w, AMAZE_EXCESS, s, dx, dy + 2 * dx);
        const float weight = 1.0f / (AMAZE_TINY + mt_abs(near - facing) + mt_abs(near - witness) +
                                     mt_abs(facing - far));
        sum += weight * (1.325f * near - 0.175f * far - 0.075f * flanks);
        weights += weight;
    }
    bayer_set(w, AMAZE_OTHER_EXCESS, s, sum / weights);
    bayer_set(w, BAYER_OPPOSITE, s, bayer_green(w, s, 0, 0) - sum / weights);
}
MT_PASS(amaze_opposite, bayer_args)

/* Each of the four neighbours counts by how much it leans this way. */
MT_INLINE void amaze_at_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_GREEN, pair, row);
    float along = 0.0f, across = 0.0f, weights = 0.0f;
    MT_UNROLL
    for (int side = -1; side <= 1; side += 2) {
        const float beside = 1.0f - bayer_at(w, AMAZE_SHARE, s, side, 0);
        const float over = bayer_at(w, AMAZE_SHARE, s, 0, side);
        along += beside * bayer_at(w, AMAZE_EXCESS, s, side, 0) +
                 over * bayer_at(w, AMAZE_OTHER_EXCESS, s, 0, side);
        across += beside * bayer_at(w, AMAZE_OTHER_EXCESS, s, side, 0) +
                  over * bayer_at(w, AMAZE_EXCESS, s, 0, side);
        weights += beside + over;
    }
    const float scale = 1.0f / mt_max(weights, AMAZE_TINY);
    bayer_set(w, BAYER_ALONG, s, bayer_raw(w, s, 0, 0) - scale * along);
    bayer_set(w, BAYER_ACROSS, s, bayer_raw(w, s, 0, 0) - scale * across);
}
MT_PASS(amaze_at_green, bayer_args)
