/* Colour transfer: the passes of its survey, and the transfer itself. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"

enum {
    COLORTRANSFER_CLUSTERS = 5,
    COLORTRANSFER_BINS = 2048,
};

MT_INLINE int colortransfer_bin(float lightness)
{
    return (int)mt_clamp(lightness * (COLORTRANSFER_BINS / 100.0f), 0.0f,
                         COLORTRANSFER_BINS - 1.0f);
}

typedef struct {
    mt_rect area;
    int shift; /* there is a sample every 2^shift pixels */
} colortransfer_survey;

/* Pixel after pixel, the votes are those of L, b and a. */
MT_INLINE void colortransfer_vote(mt_io io, const colortransfer_survey *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const int turn = ((y - a->area.y) * a->area.width + (x - a->area.x)) % 3;
    mt_set(io.out, 0, x, y, (float)colortransfer_bin(mt_channel(mt_rgb_of(p.r, p.b, p.g), turn)));
}
MT_PASS(colortransfer_vote, colortransfer_survey)

MT_INLINE void colortransfer_sample(mt_io io, const colortransfer_survey *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x << a->shift, y << a->shift);
    mt_rgb_set(io.out, x, y, mt_rgb_clamp(p, -1000.0f, 1000.0f));
}
MT_PASS(colortransfer_sample, colortransfer_survey)

/* In the plane of a* and b*. One that is not in use repeats another, with no weight. */
typedef struct {
    mt_vec2 from, to, gain;
    float weight;
} colortransfer_cluster;

typedef struct {
    colortransfer_cluster clusters[COLORTRANSFER_CLUSTERS];
} colortransfer_args;

/* `aux` has the new lightness of each bin. darktable weighs a cluster by how much farther it is
 * than the nearest, in squared distance. */
MT_INLINE void colortransfer(mt_io io, const colortransfer_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    float distances[COLORTRANSFER_CLUSTERS], nearest = 1e30f;
    MT_UNROLL
    for (int k = 0; k < COLORTRANSFER_CLUSTERS; k++) {
        distances[k] =
            mt_square(p.g - a->clusters[k].from.x) + mt_square(p.b - a->clusters[k].from.y);
        nearest = mt_min(distances[k], nearest);
    }
    float weights = 0.0f, sum_a = 0.0f, sum_b = 0.0f;
    MT_UNROLL
    for (int k = 0; k < COLORTRANSFER_CLUSTERS; k++) {
        const colortransfer_cluster c = a->clusters[k];
        const float weight = c.weight * mt_max(distances[k] - nearest, 1e-12f);
        weights += weight;
        sum_a += weight * (c.to.x + c.gain.x * (p.g - c.from.x));
        sum_b += weight * (c.to.y + c.gain.y * (p.b - c.from.y));
    }
    const float lightness = mt_sample(io.aux, 0, 0, 0)[colortransfer_bin(p.r)];
    mt_rgb_set(io.out, x, y, mt_rgb_of(lightness, sum_a / weights, sum_b / weights));
}
MT_PASS(colortransfer, colortransfer_args)
