/* A generalised log-logistic tone curve, by Jakob Dove: the response of a film, printed on paper.
 */
#pragma once

#include "kernels/pass.h"
#include "kernels/peak.h"

typedef struct {
    float white, black; /* the display's */
    mt_peak peak;
    float fog, film_power, paper_exposure, paper_power;
    float hue_preservation; /* 0 to 1 */
    int is_skewed;          /* paper_power is not 1, or the peak is raised */
    int has_base;           /* it is another space than the working one */
    mt_mat3 work_to_base, base_to_rendering, rendering_to_work;
} sigmoid_args;

/* The curve is sigmoid_paper(sigmoid_film(x)), or without skew white * sigmoid_film(x). */
MT_INLINE float sigmoid_film(float x, const sigmoid_args *a)
{
    const float response = mt_pow(a->fog + mt_max(x, 0.0f), a->film_power);
    return response / (a->paper_exposure + response);
}

MT_INLINE float sigmoid_paper(float density, const sigmoid_args *a)
{
    return mt_peak_raise(a->white * mt_pow(density, a->paper_power), &a->peak);
}

/* Moves a colour towards its mean until no channel is negative. */
MT_INLINE mt_rgb sigmoid_desaturate(mt_rgb p, const sigmoid_args *a MT_UNUSED)
{
    const float mean = mt_max(mt_mean(p), 0.0f), least = mt_least(p);
    const float kept = mean / (mean - least);
    return mt_rgb_mix(mt_grey(mean), p, least < 0.0f ? kept : 1.0f);
}

/* ---- Per channel ---- */

MT_INLINE mt_rgb sigmoid_to_base(mt_rgb p, const sigmoid_args *a)
{
    return mt_apply(&a->work_to_base, p);
}

MT_INLINE mt_rgb sigmoid_enter(mt_rgb p, const sigmoid_args *a)
{
    return mt_apply(&a->base_to_rendering, sigmoid_desaturate(p, a));
}

MT_INLINE mt_rgb sigmoid_leave(mt_rgb p, const sigmoid_args *a)
{
    return mt_apply(&a->rendering_to_work, p);
}

/* Both hold the least, middle and greatest channel. The middle one goes back towards its old place
 * between the others, which is the hue, and one of those makes up for the change in their sum. */
MT_INLINE mt_rgb sigmoid_keep_hue(mt_rgb before, mt_rgb after, float amount)
{
    const float low = after.r, middle = after.g, high = after.b;
    const float place = (before.g - before.r) / mt_max(before.b - before.r, MT_SMALLEST);
    const float naive = mt_mix(middle, mt_mix(low, high, place), amount);
    const float paleness = 2.0f * before.r / mt_max(before.r + before.g, MT_SMALLEST);
    const float sum = low + high + mt_mix(naive, middle, paleness);

    const bool sinks = naive <= middle;
    const float fixed = sinks ? high : low;
    const float slack = sinks ? 1.0f - place : place;
    const float kept = (1.0f - amount) * middle + amount * mt_mix(fixed, sum - fixed, slack);
    const float new_middle = kept / (1.0f + amount * slack);
    const float rest = sum - fixed - new_middle;
    return mt_rgb_of(sinks ? rest : low, new_middle, sinks ? high : rest);
}

MT_INLINE float sigmoid_unsort(float channel, mt_rgb sorted, mt_rgb result)
{
    const float not_greatest = channel <= sorted.r ? result.r : result.g;
    return channel >= sorted.b ? result.b : not_greatest;
}

MT_INLINE mt_rgb sigmoid_channels(mt_rgb unbounded, const sigmoid_args *a, bool is_skewed)
{
    const mt_rgb p = mt_rgb_clamp(unbounded, 0.0f, 0x1p100f);
    const mt_rgb sorted = mt_rgb_of(mt_least(p), mt_median(p), mt_greatest(p));
    const mt_rgb film =
        mt_rgb_of(sigmoid_film(sorted.r, a), sigmoid_film(sorted.g, a), sigmoid_film(sorted.b, a));
    mt_rgb print = mt_scale(film, a->white);
    if (is_skewed)
        print =
            mt_rgb_of(sigmoid_paper(film.r, a), sigmoid_paper(film.g, a), sigmoid_paper(film.b, a));
    const mt_rgb result = sigmoid_keep_hue(sorted, print, a->hue_preservation);
    return mt_rgb_of(sigmoid_unsort(p.r, sorted, result), sigmoid_unsort(p.g, sorted, result),
                     sigmoid_unsort(p.b, sorted, result));
}

MT_INLINE mt_rgb sigmoid_plain(mt_rgb p, const sigmoid_args *a)
{
    return sigmoid_channels(p, a, false);
}

MT_INLINE mt_rgb sigmoid_skewed(mt_rgb p, const sigmoid_args *a)
{
    return sigmoid_channels(p, a, true);
}

/* All stages at once, as suits a device. The CPU is faster with a loop for each. */
MT_INLINE mt_rgb sigmoid_per_channel(mt_rgb p, const sigmoid_args *a)
{
    p = sigmoid_enter(a->has_base ? sigmoid_to_base(p, a) : p, a);
    return sigmoid_leave(sigmoid_channels(p, a, a->is_skewed), a);
}
MT_FORMULA_PASS(sigmoid_per_channel, sigmoid_args)

/* ---- By ratio: the curve maps the mean, and a hyperbola compresses the chroma to the room that
 * the display leaves at that brightness. ---- */

MT_INLINE mt_rgb sigmoid_ratio(mt_rgb input, const sigmoid_args *a)
{
    const float tiny = 1e-6f;
    const mt_rgb p = sigmoid_desaturate(input, a);
    const float mean = mt_mean(p), mapped = sigmoid_paper(sigmoid_film(mean, a), a);
    const float gain = mapped / mean;
    const mt_rgb chroma = mt_rgb_of(p.r * gain - mapped, p.g * gain - mapped, p.b * gain - mapped);

    const float room =
        mt_min((mt_peak_raise(a->white, &a->peak) - mapped) / (mt_greatest(chroma) + tiny),
               (a->black - mapped) / (mt_least(chroma) - tiny));
    const float saturation = -mt_least(chroma) / (mapped + tiny);
    const float stretch =
        2.0f * saturation / (1.0f - saturation * saturation + tiny) / (saturation * room + tiny);
    const float kept = room * stretch / (1.0f + mt_sqrt(stretch * stretch + 1.0f));
    const bool has_colour = mean > 1e-9f;
    return mt_rgb_of(mapped + (has_colour ? kept * chroma.r : 0.0f),
                     mapped + (has_colour ? kept * chroma.g : 0.0f),
                     mapped + (has_colour ? kept * chroma.b : 0.0f));
}
MT_FORMULA_PASS(sigmoid_ratio, sigmoid_args)
