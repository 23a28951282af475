/* Invert: the film's colour, minus the camera's values. */
#include "metol/iop.h"

#include "costs.h"
#include "invert.h"
#include "params.h"

static void commit_mosaic(mt_piece *piece, const params *p, invert_args *args)
{
    args->film = mt_rgb_times(args->film, mt_rgb_from(piece->in.white));
    for (int site = 0; site < 4; site++) {
        const int colour = mt_site_colour(piece, site);
        args->by_site[site] = colour == 3 ? p->color[3] : mt_channel(args->film, colour);
    }
    for (int c = 0; c < 3; c++)
        piece->out.white[c] = 1;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    invert_args *args = piece->data;
    *args = (invert_args){.film = mt_rgb_from(p->color), .cfa = piece->in.cfa};
    if (args->cfa.period) {
        commit_mosaic(piece, p, args);
    } else if (piece->in.planes == 1 && mt_least(args->film) != mt_greatest(args->film)) {
        piece->out.planes = 3;
        piece->footprint = MT_FOOTPRINT_LOCAL; /* without a halo, but not in place */
    }
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const invert_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->cfa.period && tile->piece->photo->fourth.exists)
        MT_RUN(target, tile, invert_sites, args, io.out.rect, io);
    else if (args->cfa.period)
        MT_RUN(target, tile, invert_mosaic, args, io.out.rect, io);
    else if (tile->piece->out.planes == 1)
        MT_RUN(target, tile, invert_grey, args, io.out.rect, io);
    else if (tile->piece->in.planes == 1)
        MT_RUN(target, tile, invert_grey_to_rgb, args, io.out.rect, io);
    else
        MT_RUN(target, tile, invert_rgb, args, io.out, io.out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "invert.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(invert_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
