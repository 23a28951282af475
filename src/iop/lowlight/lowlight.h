/* Night vision in XYZ, after Thompson, Shirley and Ferwerda (2002). */
#pragma once

#include "kernels/lab.h"
#include "kernels/response.h"

typedef struct {
    mt_mat3 from_lab, to_lab;
    mt_rgb night_white;
} lowlight_args;

/* Larson, Rushmeier and Piatko's estimate of scotopic luminance (1997). */
MT_INLINE float lowlight_rods(mt_rgb xyz)
{
    return xyz.g * (1.33f * (1.0f + (xyz.g + xyz.b) / mt_max(xyz.r, 0.01f)) - 1.68f);
}

/* `aux` has the share of daylight vision, by lightness. */
MT_INLINE void lowlight(mt_io io, const lowlight_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), day = mt_lab_to_rgb(p, &a->from_lab);
    const mt_rgb night = mt_scale(a->night_white, mt_clamp(0.5f * lowlight_rods(day), 0.0f, 1.0f));
    const mt_rgb seen = mt_rgb_mix(night, day, mt_even_lookup(io.aux, 0, 0.01f * p.r));
    mt_rgb_set(io.out, x, y, mt_rgb_to_lab(seen, &a->to_lab));
}
MT_PASS(lowlight, lowlight_args)
