/* RCD's steps, each over as much as the later ones read. */
#include "kernels/demosaic/rcd.h"
#include "bayer.h"

static void interpolate(mt_tile *tile, mt_target target, mt_io io, mt_rect pairs,
                        const bayer_args *args)
{
    MT_STEP_ON(target, tile, rcd_chroma_direction, mt_rect_grow(pairs, 4, 6), io, args);
    MT_STEP_ON(target, tile, rcd_low_pass, mt_rect_grow(pairs, 4, 7), io, args);
    MT_STEP_ON(target, tile, rcd_green, mt_rect_grow(pairs, 3, 5), io, args);
    MT_STEP_ON(target, tile, rcd_diagonal_direction, mt_rect_grow(pairs, 3, 4), io, args);
    MT_STEP_ON(target, tile, rcd_opposite, mt_rect_grow(pairs, 2, 3), io, args);
    MT_STEP_ON(target, tile, rcd_green_direction, mt_rect_grow(pairs, 1, 1), io, args);
    MT_STEP_ON(target, tile, rcd_at_green, pairs, io, args);
}

const bayer_method bayer_rcd = {10, 6, RCD_PLANES, TRUE, interpolate};
