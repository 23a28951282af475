/* Vignetting. */
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "vignette.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    const float width = (float)(in->full_width * in->scale);
    const float height = (float)(in->full_height * in->scale), longer = MAX(width, height);
    const float ratio = CLAMP(p->whratio, 1e-4f, 2 - 1e-4f), shape = MAX(p->shape, 0.001f);
    const float one_pixel = 1 / (float)MIN(in->full_width, in->full_height);
    *(vignette_args *)piece->data = (vignette_args){
        .centre_x = width * (1 + p->center.x) / 2,
        .centre_y = height * (1 + p->center.y) / 2,
        .per_x = 2 / (p->autoratio ? width : longer * MIN(ratio, 1)),
        .per_y = 2 / (p->autoratio ? height : longer * MIN(2 - ratio, 1)),
        .power = 2 / shape,
        .root = shape / 2,
        .inner = p->scale / 100,
        .per_falloff = 1 / MAX(p->falloff_scale / 100, one_pixel),
        .darkening = MIN(p->brightness, 0),
        .lightening = MAX(p->brightness, 0),
        .saturation = p->saturation,
        .least = p->unbound ? -G_MAXFLOAT : 0,
        .most = p->unbound ? G_MAXFLOAT : 1,
        .dither = p->dithering ? ldexpf(1, -8 * p->dithering) : 0,
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const vignette_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->dither > 0)
        MT_RUN(target, tile, vignette_dithered, args, io.out.rect, io);
    else if (args->power == 2)
        MT_RUN(target, tile, vignette_elliptic, args, io.out.rect, io);
    else
        MT_RUN(target, tile, vignette, args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "vignette.cl",
    .data_size = sizeof(vignette_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
