/* Only a mosaic is clipped to 0 .. 1. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

typedef struct {
    mt_rgb film;
    mt_cfa cfa;
    float by_site[4]; /* for a sensor with four colours */
} invert_args;

MT_INLINE void invert_mosaic(mt_io io, const invert_args *a, int x, int y)
{
    const float film = mt_channel(a->film, mt_cfa_colour(&a->cfa, x, y));
    mt_set(io.out, 0, x, y, mt_clamp(film - mt_at(io.in, 0, x, y), 0.0f, 1.0f));
}
MT_PASS(invert_mosaic, invert_args)

MT_INLINE void invert_sites(mt_io io, const invert_args *a, int x, int y)
{
    const float film = mt_by_site(a->by_site, x, y);
    mt_set(io.out, 0, x, y, mt_clamp(film - mt_at(io.in, 0, x, y), 0.0f, 1.0f));
}
MT_PASS(invert_sites, invert_args)

MT_INLINE void invert_grey(mt_io io, const invert_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, a->film.g - mt_at(io.in, 0, x, y));
}
MT_PASS(invert_grey, invert_args)

MT_INLINE void invert_grey_to_rgb(mt_io io, const invert_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_rgb_sub(a->film, mt_grey(mt_at(io.in, 0, x, y))));
}
MT_PASS(invert_grey_to_rgb, invert_args)

MT_INLINE mt_rgb invert_rgb(mt_rgb p, const invert_args *a)
{
    return mt_rgb_sub(a->film, p);
}
MT_FORMULA_PASS(invert_rgb, invert_args)
