/* Graduated density. */
#include "kernels/hsl.h"
#include "metol/iop.h"

#include "costs.h"
#include "graduatednd.h"
#include "params.h"

typedef struct {
    graduatednd_args args;
    gboolean brightens;
} data;

/* The picture spans -1 to 1 both ways. A negative density brightens the other side instead. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    const gboolean brightens = p->density < 0;
    const double angle = -p->rotation * G_PI / 180;
    const double half_diagonal = hypot(in->full_width, in->full_height) / in->full_height;
    const double slope = (brightens ? -1 : 1) / (half_diagonal * (1 - 0.009 * p->hardness));
    const double per_pixel = 2 * slope / in->scale;
    const mt_rgb tint = mt_hsl_to_rgb(mt_rgb_of(p->hue, p->saturation, 0.5f));
    *(data *)piece->data = (data){
        {
            .at_origin = (float)(0.5 + slope * (cos(angle) - sin(angle) + p->offset / 50 - 1)),
            .per_x = (float)(per_pixel * sin(angle) / in->full_width),
            .per_y = (float)(-per_pixel * cos(angle) / in->full_height),
            .density = fabsf(p->density),
            .clear = brightens ? mt_rgb_of(1 - tint.r, 1 - tint.g, 1 - tint.b) : tint,
        },
        brightens,
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (d->brightens)
        MT_RUN(target, tile, graduatednd_brighten, &d->args, io.out.rect, io);
    else
        MT_RUN(target, tile, graduatednd_darken, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "graduatednd.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
