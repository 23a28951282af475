/* AgX, after Troy Sobotka, in the form that Eary Chow gave it for Blender and István Kovács for
 * darktable: a curve on each channel of a space whose primaries are drawn in towards the white. */
#pragma once

#include "kernels/pass.h"
#include "kernels/response.h"

typedef struct {
    mt_mat3 work_to_base, base_to_rendering, rendering_to_work;
    mt_rgb luminance; /* of the rendering space */
    float saturation, gamma;
    float hue_preservation;
} agx_args;

/* Lifts a colour until no channel is negative, and scales it back to its old weight. */
MT_INLINE mt_rgb agx_enter(mt_rgb input, const agx_args *a)
{
    const mt_rgb p = mt_apply(&a->work_to_base, mt_rgb_clamp(input, -1e6f, 1e6f));
    const float least = mt_least(p), lift = mt_max(-least, 0.0f);
    const float weight =
        2.0f * mt_dot(mt_rgb_of(0.265818037f, 0.59846986f, 0.135712103f), p) - least;
    const float ratio = weight / (weight + lift), gain = weight + lift > 1e-6f ? ratio : 1.0f;
    return mt_apply(&a->base_to_rendering, mt_scale(mt_rgb_add(p, mt_grey(lift)), gain));
}
MT_FORMULA_PASS(agx_enter, agx_args)

/* `aux` is the curve. It includes the gamma, unless the saturation comes between them. */
MT_INLINE void agx_curve(mt_io io, const agx_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_response_rgb(io.aux, 0, mt_rgb_at(io.in, x, y)));
}
MT_PASS(agx_curve, agx_args)

MT_INLINE void agx_saturate(mt_io io, const agx_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.out, x, y);
    const mt_rgb saturated = mt_rgb_mix(mt_grey(mt_dot(a->luminance, p)), p, a->saturation);
    mt_rgb_set(io.out, x, y, mt_rgb_pow(saturated, mt_grey(a->gamma)));
}
MT_PASS(agx_saturate, agx_args)

/* As in HSV, in turns from red; 0 for a grey. */
MT_INLINE float agx_hue(mt_rgb p)
{
    const float top = mt_greatest(p), span = top - mt_least(p);
    const float green_or_blue = p.g == top ? 2.0f * span + p.b - p.r : 4.0f * span + p.r - p.g;
    const float hue = (p.r == top ? p.g - p.b : green_or_blue) / (6.0f * span);
    return span > 1e-6f ? hue : 0.0f;
}

/* How much of a primary is in a hue that lies `turns` from it. */
MT_INLINE float agx_share(float turns)
{
    return mt_clamp(2.0f - 6.0f * mt_abs(turns - mt_round(turns)), 0.0f, 1.0f);
}

/* Turns the colour in `in` towards the hue that `out` had before the curve. */
MT_INLINE void agx_restore_hue(mt_io io, const agx_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float after = agx_hue(p), shift = agx_hue(mt_rgb_at(io.out, x, y)) - after;
    const float hue = after + a->hue_preservation * (shift - mt_round(shift));
    const float low = mt_least(p), high = mt_greatest(p);
    mt_rgb_set(io.out, x, y,
               mt_rgb_of(mt_mix(low, high, agx_share(hue)),
                         mt_mix(low, high, agx_share(hue - 1.0f / 3)),
                         mt_mix(low, high, agx_share(hue - 2.0f / 3))));
}
MT_PASS(agx_restore_hue, agx_args)

MT_INLINE mt_rgb agx_leave(mt_rgb p, const agx_args *a)
{
    return mt_apply(&a->rendering_to_work, p);
}
MT_FORMULA_PASS(agx_leave, agx_args)
