/* From Lab to the display's values, then to light, and back to Lab. */
#pragma once

#include "kernels/lab.h"
#include "kernels/response.h"

/* The planes of `aux`: functions of a place between black and white. */
enum {
    FILMIC_TONE,
    FILMIC_SATURATION
};

typedef struct {
    mt_mat3 to_scene, to_xyz;
    float black, per_stop; /* in stops from middle grey */
    float power;
} filmic_args;

MT_INLINE float filmic_place(float light, const filmic_args *a)
{
    const float place = mt_clamp((mt_log2(light) - a->black) * a->per_stop, 0.0f, 1.0f);
    return light > 0x1p-16f ? place : 0.0f;
}

MT_INLINE void filmic_tone_each(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_lab_to_rgb(mt_rgb_at(io.in, x, y), &a->to_scene);
    const mt_rgb places =
        mt_rgb_of(filmic_place(p.r, a), filmic_place(p.g, a), filmic_place(p.b, a));
    const mt_rgb tones = mt_rgb_of(mt_even_lookup(io.aux, FILMIC_TONE, places.r),
                                   mt_even_lookup(io.aux, FILMIC_TONE, places.g),
                                   mt_even_lookup(io.aux, FILMIC_TONE, places.b));
    const float saturation = mt_even_lookup(io.aux, FILMIC_SATURATION, mt_dot(a->to_xyz.g, places));
    mt_rgb_set(io.out, x, y, mt_rgb_mix(mt_grey(mt_dot(a->to_xyz.g, tones)), tones, saturation));
}
MT_PASS(filmic_tone_each, filmic_args)

MT_INLINE void filmic_tone_greatest(mt_io io, const filmic_args *a, int x, int y)
{
    const mt_rgb p = mt_lab_to_rgb(mt_rgb_at(io.in, x, y), &a->to_scene);
    const float greatest = mt_greatest(p), place = filmic_place(greatest, a);
    const float tone = mt_even_lookup(io.aux, FILMIC_TONE, place);
    const mt_rgb tones = mt_scale(p, tone / greatest);
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(mt_grey(tone), tones, mt_even_lookup(io.aux, FILMIC_SATURATION, place)));
}
MT_PASS(filmic_tone_greatest, filmic_args)

MT_INLINE mt_rgb filmic_to_light(mt_rgb p, const filmic_args *a)
{
    return mt_rgb_pow(mt_rgb_clamp(p, 0.0f, 1.0f), mt_grey(a->power));
}
MT_FORMULA_PASS(filmic_to_light, filmic_args)

MT_INLINE mt_rgb filmic_to_lab(mt_rgb p, const filmic_args *a)
{
    return mt_rgb_to_lab(p, &a->to_xyz);
}
MT_FORMULA_PASS(filmic_to_lab, filmic_args)
