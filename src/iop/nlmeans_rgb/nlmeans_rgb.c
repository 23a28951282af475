/* Non-local means as Halide's example defines it: the weight of an offset is
 * exp(-d / (sigma * patch_size)^2), where d sums squared differences over patch and channels. */
#include "metol/filters/nlmeans.h"
#include "metol/iop.h"

typedef struct {
    int patch_size, search_area;
    float sigma;
    gboolean clamp;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, patch_size),
     "patch size",
     "px",
     {7},
     {1, 31},
     {1, 15},
     .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, search_area),
     "search area",
     "px",
     {7},
     {1, 35},
     {1, 21},
     .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, sigma), "strength", NULL, {0.12}, {0.0001, 100}, {0.01, 0.5}},
    {MT_FIELD(params, clamp), "limit the result to 0..1", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {0},
};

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
    MT_IOP_ABI,
    {"nlmeans_rgb", "non-local means",
     "Averages each pixel with nearby ones whose surroundings look alike. It needs no noise "
     "profile, and suits scans and other ordinary pictures.",
     1, sizeof(params), fields},
    .follows = "colorout",
    .program = "filters/nlmeans.cl",
    .data_size = sizeof(mt_nlmeans),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
