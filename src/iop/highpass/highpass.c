/* High pass. */
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "highpass.h"
#include "params.h"

enum {
    LARGEST_RADIUS = 16
};

typedef struct {
    mt_blur blur;
    float gain;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const int radius = (int)(LARGEST_RADIUS * (MIN(p->sharpness + 1, 100) / 100.0));
    d->blur = mt_blur_boxes(
        piece, MIN((int)ceilf((float)radius * (float)piece->in.scale), LARGEST_RADIUS));
    d->gain = 0.0375f * p->contrast;
    mt_blur_commit(&d->blur, piece);
    return TRUE;
}

static mt_image limited_lightness(mt_tile *tile, mt_target target)
{
    const mt_image lightness = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1);
    mt_limit(tile, target, tile->in, lightness, 0, 100);
    return lightness;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_blur_gather(tile, target, &d->blur, limited_lightness(tile, target));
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
    const mt_image lightness = limited_lightness(tile, target);
    const mt_io io = mt_tile_io(tile, mt_image_crop(lightness, tile->out.rect));
    mt_blur_run(tile, target, &d->blur, lightness, io.aux);
    MT_RUN(target, tile, highpass_subtract, &d->gain, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "highpass.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
