/* A smaller picture straight off the mosaic, one pixel for each period of its greens. */
#pragma once

#include "kernels/pass.h"

#include "xtrans.h"

typedef struct {
    mt_rgb shares[4]; /* Bayer: what each of the four sites gives to each colour */
    int x, y;         /* X-Trans: the centre of cell (0, 0) */
    int parity;       /* and whether that cell is odd */
} draft_args;

/* The cubic half way between two samples, which lie `step` to either side. */
MT_INLINE float draft_between(const MT_GLOBAL float *p, mt_index step)
{
    return 0.5625f * (p[-step] + p[step]) - 0.0625f * (p[-3 * step] + p[3 * step]);
}

/* The odd rows, interpolated at row 2y. */
MT_INLINE void draft_odd_rows(mt_io io, const draft_args *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, draft_between(mt_sample(io.in, 0, x, 2 * y), io.in.layout.stride));
}
MT_PASS(draft_odd_rows, draft_args)

/* Each site's own lattice is interpolated at (2x, 2y), so that the colours align. `aux` has the odd
 * rows. */
MT_INLINE void draft_bayer(mt_io io, const draft_args *a, int x, int y)
{
    mt_rgb sum = mt_grey(0.0f);
    MT_UNROLL
    for (int site = 0; site < 4; site++) {
        const MT_GLOBAL float *row =
            site < 2 ? mt_sample(io.in, 0, 0, 2 * y) : mt_sample(io.aux, 0, 0, y);
        const MT_GLOBAL float *p = row + 2 * (mt_index)x;
        sum = mt_rgb_add(sum, mt_scale(a->shares[site], site & 1 ? draft_between(p, 1) : *p));
    }
    mt_rgb_set(io.out, x, y, sum);
}
MT_PASS(draft_bayer, draft_args)

/* A cell's means. Its corners count for less, so that green is as sharp as the other two. */
MT_INLINE void draft_xtrans(mt_io io, const draft_args *a, int x, int y)
{
    const MT_GLOBAL float *above = mt_sample(io.in, 0, a->x + 3 * x, a->y + 3 * y - 1);
    const MT_GLOBAL float *row = above + io.in.layout.stride, *below = row + io.in.layout.stride;
    const float green = 0.5f * row[0] + 0.125f * ((above[-1] + above[1]) + (below[-1] + below[1]));
    const float beside = 0.5f * (row[-1] + row[1]), over = 0.5f * (above[0] + below[0]);
    const bool is_odd = (x + y + a->parity) & 1;
    mt_rgb_set(io.out, x, y, mt_rgb_of(is_odd ? over : beside, green, is_odd ? beside : over));
}
MT_PASS(draft_xtrans, draft_args)
