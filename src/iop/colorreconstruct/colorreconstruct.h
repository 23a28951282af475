/* Colours below a threshold are summed in a bilateral grid, which is blurred. Pixels above the
 * threshold take their colour from it. Only the levels near the threshold are kept.
 *
 * The grid has a plane for each of L*, a* and b*, and the levels of a node lie side by side. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pair.h"
#include "kernels/pass.h"

#define RECONSTRUCT_TALLY_UNIT 128.0f /* brings a weighted colour within a tally's bounds */

typedef struct {
    int columns, rows, levels;
    int lowest, top; /* the first level that is kept, and the highest of all */
    float spacing, level_step;
    float threshold;
} reconstruct_grid;

typedef struct {
    reconstruct_grid grid;
    int first_row;                  /* of those that are being summed */
    float plain, by_chroma, by_hue; /* one of these weights is 1 */
    float hue;                      /* in turns */
} reconstruct_vote_args;

MT_INLINE int reconstruct_nearest(float place, int last)
{
    return (int)(mt_clamp(place, 0.0f, (float)last) + 0.5f);
}

/* Into the planes of `out`: the first of the node's three bins or -3, and the pixel's weight. */
MT_INLINE void reconstruct_weigh(mt_io io, const reconstruct_vote_args *a, int x, int y)
{
    const reconstruct_grid g = a->grid;
    const mt_rgb lab = mt_rgb_at(io.in, x, y);
    const int level = reconstruct_nearest(lab.r / g.level_step, g.top) - g.lowest;
    const int row = reconstruct_nearest((float)y / g.spacing, g.rows - 1) - a->first_row;
    const int node =
        (row * g.columns + reconstruct_nearest((float)x / g.spacing, g.columns - 1)) * g.levels +
        level;
    const float turn = mt_angle(lab.g, lab.b) - a->hue;
    const float weight = a->plain + a->by_chroma * mt_hypot(lab.g, lab.b) +
                         a->by_hue * mt_exp(-32.0f * mt_square(turn - mt_round(turn)));
    const bool counts = (lab.r <= g.threshold) & (level >= 0) & (row >= 0) & (weight < 1e4f);
    mt_set(io.out, 0, x, y, counts ? (float)(3 * node) : -3.0f);
    mt_set(io.out, 1, x, y, weight * (1.0f / RECONSTRUCT_TALLY_UNIT));
}
MT_PASS(reconstruct_weigh, reconstruct_vote_args)

/* `aux` is what the last pass gave. */
MT_INLINE void reconstruct_vote(mt_io io, const int *channel, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.aux, 0, x, y) + (float)*channel);
    mt_set(io.out, 1, x, y, mt_at(io.aux, 1, x, y) * mt_at(io.in, *channel, x, y));
}
MT_PASS(reconstruct_vote, int)

/* It sets in over the last twentieth below the threshold. */
MT_INLINE float reconstruct_share(const reconstruct_grid *g, float lightness)
{
    return mt_clamp(20.0f / g->threshold * lightness - 19.0f, 0.0f, 1.0f);
}

typedef struct {
    int index;
    float share;
} reconstruct_place;

MT_INLINE reconstruct_place reconstruct_locate(float place, int count)
{
    const float within = mt_clamp(place, 0.0f, (float)(count - 1));
    const int index = mt_imin((int)within, count - 2);
    const reconstruct_place found = {index, within - (float)index};
    return found;
}

/* The colour keeps its ratio to lightness. */
MT_INLINE void reconstruct_repair(mt_io io, const reconstruct_grid *g, int x, int y)
{
    const mt_rgb lab = mt_rgb_at(io.in, x, y);
    const reconstruct_place u = reconstruct_locate((float)x / g->spacing, g->columns),
                            v = reconstruct_locate((float)y / g->spacing, g->rows);
    const reconstruct_place w =
        reconstruct_locate(lab.r / g->level_step - (float)g->lowest, g->levels);
    const int at = u.index * g->levels + w.index;
    float sums[3];
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        MT_GLOBAL const float *upper = mt_sample(io.aux, c, 0, v.index),
                              *lower = mt_sample(io.aux, c, 0, v.index + 1);
        sums[c] = mt_mix(mt_mix(mt_between(upper, at, w.share),
                                mt_between(upper, at + g->levels, w.share), u.share),
                         mt_mix(mt_between(lower, at, w.share),
                                mt_between(lower, at + g->levels, w.share), u.share),
                         v.share);
    }
    const float share = reconstruct_share(g, lab.r), gain = lab.r / mt_max(sums[0], 0.01f);
    const float a = mt_mix(lab.g, gain * sums[1], share), b = mt_mix(lab.b, gain * sums[2], share);
    const bool changes = (share > 0.0f) & (sums[0] > 0.0f);
    mt_set(io.out, 1, x, y, changes ? a : lab.g);
    mt_set(io.out, 2, x, y, changes ? b : lab.b);
}
MT_PASS(reconstruct_repair, reconstruct_grid)
