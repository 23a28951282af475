/* Reconstruct colour, after a1ex of Magic Lantern. Each row and each column is walked both ways. A
 * walk keeps running means of the ratios between neighbouring colours, and estimates a clipped site
 * from the next one. The site gets the mean of its four estimates. */
#pragma once

#include "clip.h"

#define WALK_LEAST_SIGNAL 1e-5f

typedef struct {
    mt_cfa cfa;
    mt_rgb clip;
    mt_rect area; /* of the sites that are visited; it leaves a rim of neighbours */
    int dx, dy;
} walk_args;

/* Red over green, red over blue and green over blue. A Bayer line has only the first, as its odd
 * sites over its even ones. */
#define WALK_FIRST_RATIOS mt_rgb_of(1.0f, 1.0f, 1.0f)

MT_INLINE int walk_rank(const walk_args *a, int x, int y)
{
    return a->cfa.period == 2 ? 1 - ((a->dx ? x : y) & 1) : mt_cfa_colour(&a->cfa, x, y);
}

MT_INLINE float walk_clip(const walk_args *a, int x, int y)
{
    return mt_channel(a->clip, mt_cfa_colour(&a->cfa, x, y));
}

MT_INLINE bool walk_is_reliable(mt_image in, const walk_args *a, int x, int y)
{
    return mt_at(in, 0, x, y) > WALK_LEAST_SIGNAL && mt_at(in, 0, x, y) < walk_clip(a, x, y);
}

MT_INLINE bool walk_is_clipped(mt_image in, const walk_args *a, int x, int y)
{
    return mt_at(in, 0, x, y) >= walk_clip(a, x, y) - WALK_LEAST_SIGNAL;
}

MT_INLINE mt_rgb walk_learn(mt_image in, const walk_args *a, mt_rgb ratios, int x, int y)
{
    const int next_x = x + a->dx, next_y = y + a->dy;
    const int own = walk_rank(a, x, y), next = walk_rank(a, next_x, next_y);
    if (own == next || !walk_is_reliable(in, a, x, y) || !walk_is_reliable(in, a, next_x, next_y))
        return ratios;
    const float here = mt_at(in, 0, x, y), there = mt_at(in, 0, next_x, next_y);
    const int pair = own + next - 1;
    const float mean =
        0.75f * mt_channel(ratios, pair) + 0.25f * (own < next ? here / there : there / here);
    return mt_rgb_of(pair == 0 ? mean : ratios.r, pair == 1 ? mean : ratios.g,
                     pair == 2 ? mean : ratios.b);
}

/* Where the next site has the same colour, as in X-Trans's blocks of green, one beside it serves.
 */
MT_INLINE float walk_estimate(mt_image in, const walk_args *a, mt_rgb ratios, int x, int y)
{
    const int own = walk_rank(a, x, y), aside_x = a->dy != 0, aside_y = a->dx != 0;
    const int ahead_x = x + a->dx, ahead_y = y + a->dy;
    const int side = walk_rank(a, ahead_x, ahead_y) != own                       ? 0
                     : walk_rank(a, ahead_x - aside_x, ahead_y - aside_y) != own ? -1
                                                                                 : 1;
    const int next_x = ahead_x + side * aside_x, next_y = ahead_y + side * aside_y;
    const float ceiling = mt_max(walk_clip(a, x, y), walk_clip(a, next_x, next_y));
    if (walk_is_clipped(in, a, next_x, next_y))
        return ceiling;
    const int next = walk_rank(a, next_x, next_y);
    const float ratio = mt_channel(ratios, own + next - 1), there = mt_at(in, 0, next_x, next_y);
    const float estimate = own < next ? there * ratio : there / ratio;
    return a->cfa.period == 2 ? estimate : mt_min(estimate, ceiling);
}

/* The first walk goes to the right. Returns the ratios for the next site. */
MT_INLINE mt_rgb walk_visit(mt_io io, const walk_args *a, mt_rgb ratios, int x, int y)
{
    ratios = walk_learn(io.in, a, ratios, x, y);
    if (walk_is_clipped(io.in, a, x, y)) {
        const float sum = a->dx == 1 ? 0.0f : mt_at(io.out, 0, x, y);
        mt_set(io.out, 0, x, y, sum + 0.25f * walk_estimate(io.in, a, ratios, x, y));
    }
    return ratios;
}

/* The place of a walk's step, along an axis on which the area starts at `first`. */
MT_INLINE int walk_place(int first, int length, int direction, int step)
{
    return direction > 0 ? first + step : first + length - 1 - step;
}

/* Walks the row y or the column x. */
MT_INLINE void walk_line(mt_io io, const walk_args *a, int x, int y)
{
    const mt_rect area = a->area;
    mt_rgb ratios = WALK_FIRST_RATIOS;
    for (int step = 0; step < (a->dx ? area.width : area.height); step++)
        ratios = walk_visit(io, a, ratios, a->dx ? walk_place(area.x, area.width, a->dx, step) : x,
                            a->dy ? walk_place(area.y, area.height, a->dy, step) : y);
}
MT_PASS(walk_line, walk_args)
