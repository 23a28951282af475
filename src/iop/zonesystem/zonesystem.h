/* `aux` has the new lightness of each border. The chroma changes in proportion. */
#pragma once

#include "kernels/pair.h"
#include "kernels/pass.h"

typedef struct {
    float per_lightness, last_zone;
    float dark_gain; /* in the first zone, where the lightness may be 0 */
} zonesystem_args;

/* The first and the last zone go on past black and white. */
MT_INLINE void zonesystem(mt_io io, const zonesystem_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float place = p.r * a->per_lightness;
    const int zone = (int)mt_clamp(place, 0.0f, a->last_zone);
    const float gain = mt_between(mt_sample(io.aux, 0, 0, 0), zone, place - (float)zone) / p.r;
    mt_rgb_set(io.out, x, y, mt_scale(p, zone > 0 ? gain : a->dark_gain));
}
MT_PASS(zonesystem, zonesystem_args)
