/* A change of lightness is halved and centred on 50, so that it can be smoothed as a lightness. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"

enum {
    COLORMAPPING_CLUSTERS = 5
};

/* In the plane of a* and b*. */
typedef struct {
    mt_vec2 from, to, gain;
    float weight; /* 0 if it is not in use */
} colormapping_cluster;

typedef struct {
    colormapping_cluster clusters[COLORMAPPING_CLUSTERS];
    float half_share; /* of the matched lightness */
} colormapping_args;

/* `aux` has the matched lightness, in even steps from black to white. */
MT_INLINE void colormapping_change(mt_io io, const colormapping_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y), steps = (float)io.aux.rect.width;
    const int step = (int)mt_clamp(0.01f * steps * lightness, 0.0f, steps - 1.0f);
    const float matched = mt_sample(io.aux, 0, 0, 0)[step];
    mt_set(io.out, 0, x, y, mt_clamp(50.0f + a->half_share * (matched - lightness), 0.0f, 100.0f));
}
MT_PASS(colormapping_change, colormapping_args)

/* `aux` is that change. The clusters' maps are mixed by Shepard's inverse squared distances. */
MT_INLINE void colormapping_apply(mt_io io, const colormapping_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    float weights = 0.0f, sum_a = 0.0f, sum_b = 0.0f;
    MT_UNROLL
    for (int k = 0; k < COLORMAPPING_CLUSTERS; k++) {
        const colormapping_cluster c = a->clusters[k];
        const float along_a = p.g - c.from.x, along_b = p.b - c.from.y;
        const float weight = c.weight / mt_max(along_a * along_a + along_b * along_b, 1e-12f);
        weights += weight;
        sum_a += weight * (c.to.x + c.gain.x * along_a);
        sum_b += weight * (c.to.y + c.gain.y * along_b);
    }
    const float lightness = mt_clamp(p.r + 2.0f * (mt_at(io.aux, 0, x, y) - 50.0f), 0.0f, 100.0f);
    const float share = 1.0f / weights;
    mt_rgb_set(io.out, x, y, mt_rgb_of(lightness, share * sum_a, share * sum_b));
}
MT_PASS(colormapping_apply, colormapping_args)
