/* `aux` has the new lightness of each border. The chroma changes in proportion. */
#pragma once

#include "kernels/pair.h"
#include "kernels/pass.h"

typedef struct {
    float zones; /* from black to white */
} zonesystem_args;

/* The first zone has the gain of its upper border throughout, and the last goes on past white. */
MT_INLINE void zonesystem(mt_io io, const zonesystem_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float lightness = mt_max(p.r, 100.0f / a->zones), place = lightness * (0.01f * a->zones);
    const int zone = (int)mt_min(place, a->zones - 1.0f);
    const float moved = mt_between(mt_sample(io.aux, 0, 0, 0), zone, place - (float)zone);
    mt_rgb_set(io.out, x, y, mt_scale(p, moved / lightness));
}
MT_PASS(zonesystem, zonesystem_args)
