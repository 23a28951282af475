/* Hot pixels; hotpixels.h has the rule. */
#include "metol/iop.h"

#include "costs.h"
#include "hotpixels.h"
#include "params.h"

/* A monochrome sensor has one plane too. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    piece->halo = in->cfa.period ? 2 : 1;
    piece->edge = MT_EDGE_MIRROR;
    piece->footprint = in->planes == 1 && p->strength > 0 ? MT_FOOTPRINT_LOCAL : MT_FOOTPRINT_NONE;
    *(hotpixels_args *)piece->data = (hotpixels_args){in->cfa, piece->halo, p->threshold,
                                                      p->strength / 2, p->permissive ? 3 : 4};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const hotpixels_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->cfa.period == 6)
        MT_RUN(target, tile, hotpixels_xtrans, args, io.out.rect, io);
    else
        MT_RUN(target, tile, hotpixels_square, args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "hotpixels.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(hotpixels_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
