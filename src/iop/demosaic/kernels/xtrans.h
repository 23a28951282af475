/* An X-Trans mosaic as cells of 3 x 3 photosites:
 *
 *     G b G      a solitary green amid four chroma sites,
 *     a G a      and at the corners, quarters of 2 x 2 blocks of green.
 *     G b G
 *
 * Colour a is red in even cells and blue in odd ones, as on a chessboard. A quantity is held in
 * three planes of a third of the width, one for each column of a cell, so every load is
 * contiguous. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/image.h"

typedef struct {
    int x, y;   /* the centre of cell (0, 0) */
    int dx, dy; /* a direction, for the steps that take one */
} xtrans_args;

/* The cell that lies at an offset from the centre of cell 0; for offsets from -6000 up. */
MT_INLINE int xtrans_cell(int offset)
{
    return (offset + 6001) / 3 - 2000;
}

/* In row y, dx columns from the centre of a cell. */
MT_INLINE MT_GLOBAL float *xtrans_sample(mt_image planes, int quantity, int cell, int dx, int y)
{
    const int further = xtrans_cell(dx);
    return mt_sample(planes, 3 * quantity + dx + 1 - 3 * further, cell + further, y);
}

MT_INLINE bool xtrans_is_green(int dx, int dy)
{
    return (dx == 3 * xtrans_cell(dx)) == (dy == 3 * xtrans_cell(dy));
}

#ifndef __OPENCL_VERSION__

MT_INLINE xtrans_args xtrans_args_for(const mt_cfa *cfa)
{
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 6; x++)
            if (mt_cfa_colour(cfa, x, y) == 1 && mt_cfa_near(cfa, x, y, -1, 0) == 0 &&
                mt_cfa_near(cfa, x, y, 1, 0) == 0)
                return (xtrans_args){x, y};
    return (xtrans_args){0};
}

#endif
