/* Bloom. */
#include "metol/filters/blur.h"
#include "metol/iop.h"

#include "bloom.h"
#include "costs.h"
#include "params.h"

enum {
    LARGEST_RADIUS = 256
};

typedef struct {
    mt_blur blur;
    bloom_args args;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const int radius = (int)(LARGEST_RADIUS * (MIN(p->size + 1, 100) / 100.0));
    d->blur = mt_blur_boxes(
        piece, MIN((int)ceilf((float)radius * (float)piece->in.scale), LARGEST_RADIUS));
    d->args =
        (bloom_args){.gain = exp2f(MIN(p->strength + 1, 100) / 100), .threshold = p->threshold};
    mt_blur_commit(&d->blur, piece);
    return TRUE;
}

static mt_image lights(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1)};
    MT_RUN(target, tile, bloom_select, &d->args, io.out.rect, io);
    return io.out;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_blur_gather(tile, target, &d->blur, lights(tile, target));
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
    const mt_image glow = lights(tile, target);
    const mt_io io = mt_tile_io(tile, mt_image_crop(glow, tile->out.rect));
    mt_blur_run(tile, target, &d->blur, glow, io.aux);
    MT_RUN(target, tile, bloom_screen, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "bloom.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
