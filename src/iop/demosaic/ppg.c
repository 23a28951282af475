/* PPG's steps, each over as much as the later ones read. */
#include "kernels/demosaic/ppg.h"
#include "bayer.h"

static void interpolate(mt_tile *tile, mt_target target, mt_io io, mt_rect pairs,
                        const bayer_args *args)
{
    MT_STEP_ON(target, tile, ppg_green, mt_rect_grow(pairs, 1, 1), io, args);
    MT_STEP_ON(target, tile, ppg_red_and_blue, pairs, io, args);
}

static void filter_and_interpolate(mt_tile *tile, mt_target target, mt_io io, mt_rect pairs,
                                   const bayer_args *args)
{
    const mt_rect greens = mt_rect_grow(pairs, bayer_ppg.margin, bayer_ppg.halo);
    MT_STEP_ON(target, tile, ppg_median, greens, io, args);
    MT_STEP_ON(target, tile, ppg_take_median, greens, io, args);
    interpolate(tile, target, io, pairs, args);
}

const bayer_method bayer_ppg = {4, 3, BAYER_PLANES, FALSE, interpolate};
const bayer_method bayer_ppg_with_median = {6, 4, BAYER_PLANES, FALSE, filter_and_interpolate};
