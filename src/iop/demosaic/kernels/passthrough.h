/* The mosaic as it is: in grey, or each photosite in its colour. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

MT_INLINE void show_grey(mt_io io, const mt_cfa *cfa MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_grey(mt_at(io.in, 0, x, y)));
}
MT_PASS(show_grey, mt_cfa)

MT_INLINE void show_photosites(mt_io io, const mt_cfa *cfa, int x, int y)
{
    const float value = mt_at(io.in, 0, x, y);
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        mt_set(io.out, c, x, y, mt_cfa_colour(cfa, x, y) == c ? value : 0.0f);
}
MT_PASS(show_photosites, mt_cfa)
