/* Non-local means as Halide's example defines it: the weight of an offset is
 * exp(-d / (sigma * patch_size)^2), where d sums squared differences over patch and channels. */
#include "costs.h"
#include "metol/filters/nlmeans.h"
#include "metol/iop.h"

#include "params.h"

/* An odd side stays odd in a scaled picture, which keeps the square centred. */
static int scaled_side(int side, double scale)
{
    return scale < 1 ? 2 * (int)ceil(floor(side / 2.0) * scale) + 1 : side;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const int patch = scaled_side(p->patch_size, piece->in.scale);
    mt_nlmeans *filter = piece->data;
    *filter = (mt_nlmeans){
        .patch = {patch, .sharpness = (float)(1 / (G_LN2 * pow((double)p->sigma * patch, 2)))},
        .channels = MT_NLMEANS_PLAIN,
        .search = scaled_side(p->search_area, piece->in.scale),
        .spacing = 1,
    };
    if (p->clamp) {
        filter->channels.low = 0;
        filter->channels.high = 1;
    }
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
    .data_size = sizeof(mt_nlmeans),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
