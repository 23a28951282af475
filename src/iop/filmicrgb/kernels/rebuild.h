/* Filmic's highlight reconstruction. Under a mask of the brightest areas, the picture is put
 * together again from wavelet bands in which each channel borrows from the others. The first pass
 * works on the light, with grain added, and any further ones on the ratios of the channels. */
#pragma once

#include "kernels/noise.h"
#include "kernels/pass.h"

/* The planes of `aux`. */
enum {
    REBUILD_SMOOTH, /* three of them: a band's positive, softened part */
    REBUILD_MASK = 3,
    REBUILD_NORM,
    REBUILD_PLANES
};

typedef struct {
    float threshold, steepness; /* of the mask */
    float grain;
    float texture, detail;
    float band_colour, residue_colour;
} rebuild_args;

/* The mask is 1 / (1 + 2^this). */
MT_INLINE float rebuild_margin(mt_rgb p, const rebuild_args *a)
{
    return a->steepness - mt_length(p) * (a->steepness / a->threshold);
}

MT_INLINE void rebuild_vote(mt_io io, const rebuild_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, rebuild_margin(mt_rgb_at(io.in, x, y), a) < 4.0f ? 0.0f : -1.0f);
}
MT_PASS(rebuild_vote, rebuild_args)

/* ---- Grain ---- */

/* One wild value would otherwise flood the widest bands. */
MT_INLINE mt_rgb rebuild_light(mt_io io, int x, int y)
{
    return mt_rgb_clamp(mt_rgb_at(io.in, x, y), -1e4f, 1e4f);
}

MT_INLINE void rebuild_mask_in(mt_io io, mt_rgb p, mt_rgb noisy, const rebuild_args *a, int x,
                               int y)
{
    const float mask = 1.0f / (1.0f + mt_exp2(mt_min(rebuild_margin(p, a), 40.0f)));
    mt_set(io.aux, REBUILD_MASK, x, y, mask);
    mt_rgb_set(io.out, x, y, mt_rgb_max(mt_rgb_mix(p, noisy, mask), 0.0f));
}

MT_INLINE mt_rgb rebuild_roll(mt_dice *dice)
{
    const float first = mt_dice_roll(dice), second = mt_dice_roll(dice);
    return mt_rgb_of(first, second, mt_dice_roll(dice));
}

MT_INLINE void rebuild_uniform(mt_io io, const rebuild_args *a, int x, int y)
{
    mt_dice dice = mt_dice_of_pixel(x, y);
    const mt_rgb p = rebuild_light(io, x, y);
    const mt_rgb gains =
        mt_rgb_add(mt_grey(1.0f - a->grain), mt_scale(rebuild_roll(&dice), 2.0f * a->grain));
    rebuild_mask_in(io, p, mt_rgb_times(p, gains), a, x, y);
}
MT_PASS(rebuild_uniform, rebuild_args)

MT_INLINE void rebuild_gaussian(mt_io io, const rebuild_args *a, int x, int y)
{
    mt_dice dice = mt_dice_of_pixel(x, y);
    const mt_rgb p = rebuild_light(io, x, y), u = rebuild_roll(&dice), v = rebuild_roll(&dice);
    const mt_rgb normal = mt_rgb_of(mt_normal_pair(u.r, v.r).x, mt_normal_pair(u.g, v.g).y,
                                    mt_normal_pair(u.b, v.b).x);
    rebuild_mask_in(io, p, mt_rgb_add(p, mt_rgb_times(mt_scale(p, a->grain), normal)), a, x, y);
}
MT_PASS(rebuild_gaussian, rebuild_args)

MT_INLINE void rebuild_poisson(mt_io io, const rebuild_args *a, int x, int y)
{
    mt_dice dice = mt_dice_of_pixel(x, y);
    const mt_rgb p = rebuild_light(io, x, y), u = rebuild_roll(&dice), v = rebuild_roll(&dice);
    const mt_rgb noisy = mt_rgb_of(mt_poisson(p.r, p.r * a->grain, mt_normal_pair(u.r, u.g).x),
                                   mt_poisson(p.g, p.g * a->grain, mt_normal_pair(u.b, v.r).y),
                                   mt_poisson(p.b, p.b * a->grain, mt_normal_pair(v.g, v.b).x));
    rebuild_mask_in(io, p, noisy, a, x, y);
}
MT_PASS(rebuild_poisson, rebuild_args)

/* ---- A pass. It sums in `out`. ---- */

/* `out` comes with the wide bands' sum, and `in` is the pass's source. */
MT_INLINE void rebuild_start(mt_io io, const rebuild_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(mt_rgb_max(mt_rgb_at(io.in, x, y), 0.0f), mt_rgb_at(io.out, x, y),
                          mt_at(io.aux, REBUILD_MASK, x, y)));
}
MT_PASS(rebuild_start, rebuild_args)

MT_INLINE float rebuild_stronger(float a, float b)
{
    return mt_abs(a) > mt_abs(b) ? a : b;
}

MT_INLINE void rebuild_add_band(mt_io io, const rebuild_args *a, int x, int y)
{
    const mt_rgb band = mt_rgb_at(io.in, x, y), smooth = mt_rgb_at(io.aux, x, y);
    const float grey = mt_mix(
        mt_mean(smooth), rebuild_stronger(rebuild_stronger(band.r, band.g), band.b), a->texture);
    const mt_rgb detail =
        mt_rgb_mix(mt_grey(grey), mt_rgb_mix(smooth, band, a->texture), a->band_colour);
    mt_rgb_set(io.out, x, y,
               mt_rgb_add(mt_rgb_at(io.out, x, y),
                          mt_scale(detail, a->detail * mt_at(io.aux, REBUILD_MASK, x, y))));
}
MT_PASS(rebuild_add_band, rebuild_args)

MT_INLINE void rebuild_add_residue(mt_io io, const rebuild_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_rgb_set(
        io.out, x, y,
        mt_rgb_add(mt_rgb_at(io.out, x, y), mt_rgb_mix(mt_grey(mt_mean(p)), p, a->residue_colour)));
}
MT_PASS(rebuild_add_residue, rebuild_args)

MT_INLINE void rebuild_to_ratios(mt_io io, const rebuild_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.out, x, y);
    const float norm = mt_max(mt_length(p), 0x1p-16f);
    mt_set(io.aux, REBUILD_NORM, x, y, norm);
    mt_rgb_set(io.out, x, y, mt_scale(p, 1.0f / norm));
}
MT_PASS(rebuild_to_ratios, rebuild_args)

MT_INLINE void rebuild_from_ratios(mt_io io, const rebuild_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               mt_scale(mt_rgb_clamp(mt_rgb_at(io.out, x, y), 0.0f, 1.0f),
                        mt_at(io.aux, REBUILD_NORM, x, y)));
}
MT_PASS(rebuild_from_ratios, rebuild_args)
