/* Local contrast of lightness, by the local Laplacian filter or the bilateral grid. */
#include "metol/filters/bilateral.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "laplacian.h"
#include "params.h"

typedef struct {
    local_laplacian laplacian;
    mt_bilateral bilateral;
    int mode;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->mode = p->mode;
    if (p->mode == LAPLACIAN)
        laplacian_commit(&d->laplacian, piece,
                         (laplacian_args){p->midtone, p->sigma_s, p->sigma_r, p->detail});
    else
        d->bilateral = mt_bilateral_commit(piece, p->sigma_s * (float)MIN(piece->in.scale, 1),
                                           p->sigma_r, p->detail);
    return TRUE;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_bilateral_gather(tile, target, &d->bilateral, mt_tile_picture(tile));
}

MT_DEFINE_HOOKS(gather_hook, gather)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return d->mode == LAPLACIAN
               ? laplacian_analyse(piece, error)
               : mt_bilateral_analyse(piece, &d->bilateral, gather_hook, gather_hook_cl, error);
}

static void add_contrast(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->mode == LAPLACIAN)
        laplacian_run(tile, target, &d->laplacian);
    else
        mt_bilateral_run(tile, target, &d->bilateral, mt_tile_picture(tile), tile->out);
    mt_copy(tile, target, mt_image_planes(tile->in, 1, 2), mt_image_planes(tile->out, 1, 2), 1);
}

MT_DEFINE_HOOKS(process, add_contrast)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "bilat.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
