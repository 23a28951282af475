/* Soften. */
#include "metol/filters/blur.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "soften.h"

typedef struct {
    mt_blur blur;
    soften_args args;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const mt_pixels *sensor = &piece->photo->pixels;
    const int largest = (int)(0.01f * hypotf((float)sensor->width, (float)sensor->height));
    const int radius = (int)(largest * (MIN(p->size + 1, 100) / 100.0));
    d->blur =
        mt_blur_boxes(piece, MIN((int)ceilf((float)radius * (float)piece->in.scale), largest));
    d->args = (soften_args){.saturation = p->saturation / 100,
                            .brightness = exp2f(p->brightness),
                            .amount = p->amount / 100};
    mt_blur_commit_planes(&d->blur, piece, 3);
    return TRUE;
}

static mt_image exposed_copy(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image copy = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 3);
    MT_RUN(target, tile, soften_expose, &d->args, tile->in, copy);
    return copy;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_blur_gather(tile, target, &d->blur, exposed_copy(tile, target));
}

MT_DEFINE_HOOKS(gather_hook, gather)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return mt_blur_analyse(piece, &d->blur, gather_hook, gather_hook_cl, error);
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image copy = d->blur.kept.data ? tile->in : exposed_copy(tile, target);
    const mt_io io = mt_tile_io(tile, tile->out);
    mt_blur_run(tile, target, &d->blur, copy, io.out);
    MT_RUN(target, tile, soften_mix, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "soften.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
