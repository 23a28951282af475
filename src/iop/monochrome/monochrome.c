/* Monochrome. The filter's transmission is smoothed, or it would turn colour noise into grain. */
#include "metol/filters/bilateral.h"
#include "metol/iop.h"

#include "costs.h"
#include "monochrome.h"
#include "params.h"

typedef struct {
    monochrome_args args;
    mt_bilateral smoothing;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(data *)piece->data =
        (data){{p->a, p->b, 2 * mt_square(128 * p->size), p->highlights},
               mt_bilateral_commit(piece, 20 * (float)MIN(piece->in.scale, 1), 250, -1)};
    return TRUE;
}

static mt_image transmission(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1)};
    MT_RUN(target, tile, monochrome_transmission, &d->args, io.out.rect, io);
    return io.out;
}

static void gather_grid(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_bilateral_gather(tile, target, &d->smoothing, transmission(tile, target));
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image plane = transmission(tile, target);
    const mt_io io = mt_tile_io(tile, mt_image_crop(plane, tile->out.rect));
    mt_bilateral_run(tile, target, &d->smoothing, plane, io.aux);
    MT_RUN(target, tile, monochrome_filter, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(gather, gather_grid)
MT_DEFINE_HOOKS(process, run)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return mt_bilateral_analyse(piece, &d->smoothing, gather, gather_cl, error);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "monochrome.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
