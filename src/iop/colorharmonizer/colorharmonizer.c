/* Colour harmoniser: each hue is drawn towards the nearest of a few, the nodes. */
#include "metol/filters/blur.h"
#include "metol/gamut.h"
#include "metol/iop.h"
#include "metol/profile.h"

#include "colorharmonizer.h"
#include "costs.h"
#include "harmony.h"

G_STATIC_ASSERT((int)COLORHARMONIZER_NODES == (int)MOST_NODES);

typedef struct {
    colorharmonizer_args args;
    gboolean is_smoothed;
    mt_blur blur;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const harmony nodes = harmony_of(p);
    const mt_matrix to_xyz = mt_matrix_for_d65(mt_signal_to_xyz(&piece->in));
    d->args = (colorharmonizer_args){
        .to_xyz = mt_matrix_to_float(to_xyz),
        .from_xyz = mt_matrix_to_float(mt_matrix_inverse(to_xyz)),
        .white = mt_ucs_lightness(1),
        .falloff = 2 * mt_square((float)nodes.count / p->pull_width),
        .strength = p->pull_strength,
        .half_chroma = 0.03f * powf(p->neutral_protection, 3) + 1e-5f,
    };
    for (int k = 0; k < MOST_NODES; k++) {
        d->args.hues[k] = nodes.hues[k % nodes.count];
        d->args.boosts[k] = p->node_saturation[k % nodes.count] - 1;
    }
    d->is_smoothed = p->smoothing > 0;
    if (d->is_smoothed) {
        d->blur =
            mt_blur_deriche(p->smoothing * MAX(8 * piece->in.scale, 1.5) * MAX(p->pull_width, 1));
        piece->footprint = MT_FOOTPRINT_LOCAL;
        piece->halo = d->blur.halo;
    }
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image pulls = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 2);
    const mt_io io = mt_tile_io(tile, mt_image_crop(pulls, tile->out.rect));
    MT_RUN(target, tile, colorharmonizer_pull, &d->args, pulls.rect, (mt_io){tile->in, pulls});
    if (d->is_smoothed)
        mt_blur_run(tile, target, &d->blur, pulls, io.aux);
    MT_RUN(target, tile, colorharmonizer_apply, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorharmonizer.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
