/* The methods that need no analysis: clipping, and LCh. */
#include "metol/tile.h"

#include "kernels/lch.h"
#include "sparse.h"

void clip_process(mt_tile *tile, mt_target target)
{
    const highlights_args *args = &((const highlights_data *)tile->piece->data)->args;
    if (tile->piece->in.planes == 3)
        MT_RUN(target, tile, highlights_clip_rgb, args, tile->out, tile->out);
    else
        MT_RUN(target, tile, highlights_clip, args, tile->out.rect, mt_tile_io(tile, MT_NO_IMAGE));
}

void lch_process(mt_tile *tile, mt_target target)
{
    const highlights_args *args = &((const highlights_data *)tile->piece->data)->args;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->cfa.period == 2)
        SPARSE_STEP_ON(target, tile, lch_bayer, io, args, args, 1);
    else
        SPARSE_STEP_ON(target, tile, lch_xtrans, io, args, args, 1);
}
