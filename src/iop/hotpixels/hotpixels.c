/* Hot pixels; hotpixels.h has the rule. */
#include "metol/iop.h"

#include "hotpixels.h"

typedef struct {
    float strength, threshold;
    gboolean markfixed, permissive;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, strength), "strength", NULL, {0.25}, {0, 1}},
    {MT_FIELD(params, threshold), "threshold", NULL, {0.05}, {0, 1}},
    {MT_FIELD(params, markfixed), .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, permissive), "detect by three neighbours", .flags = MT_PARAM_SWITCH},
    {0},
};

/* A monochrome sensor has one plane too. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    piece->halo = in->cfa.period ? 2 : 1;
    piece->edge = MT_EDGE_MIRROR;
    piece->footprint = in->planes == 1 && p->strength > 0 ? MT_FOOTPRINT_LOCAL : MT_FOOTPRINT_NONE;
    *(hotpixels_args *)piece->data = (hotpixels_args){in->cfa, piece->halo, p->threshold,
                                                      p->strength / 2, p->permissive ? 3 : 4};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const hotpixels_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->cfa.period == 6)
        MT_RUN(target, tile, hotpixels_xtrans, args, io.out.rect, io);
    else
        MT_RUN(target, tile, hotpixels_square, args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"hotpixels", "hot pixels",
     "Replaces single photosites that are stuck bright. Long exposures need it most. Too much "
     "strength also removes stars.",
     1, sizeof(params), fields},
    .program = "hotpixels.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(hotpixels_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
