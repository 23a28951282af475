/* darktable's "astrophoto denoise": non-local means in Lab. */
#include "metol/filters/nlmeans.h"

#include "costs.h"
#include "metol/iop.h"

#include "params.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const float scale = (float)MIN(piece->in.scale, 2);
    mt_nlmeans *filter = piece->data;
    *filter = (mt_nlmeans){
        .patch = {2 * (int)ceilf(p->radius * scale) + 1, .sharpness = 3000 / (1 + p->strength)},
        .channels = {{1.0f / 120, 1.0f / 512, 1.0f / 512},
                     {p->luma, p->chroma, p->chroma},
                     -G_MAXFLOAT,
                     G_MAXFLOAT},
        .search = 2 * (int)ceilf(7 * scale) + 1,
        .spacing = scale,
        .is_rough = TRUE,
    };
    mt_nlmeans_commit(filter, piece);
    return TRUE;
}

static void process(mt_tile *tile)
{
    mt_nlmeans_run(tile, MT_ON_CPU, tile->piece->data, tile->in, tile->out);
}

static void process_cl(mt_tile *tile)
{
    mt_nlmeans_run(tile, MT_ON_DEVICE, tile->piece->data, tile->in, tile->out);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filters/nlmeans.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(mt_nlmeans),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
