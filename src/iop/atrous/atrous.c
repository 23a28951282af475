/* The contrast equaliser: a gain and a noise threshold for each wavelet band of Lab. */
#include "metol/filters/cascade.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"
#include "metol/spline.h"

#include "atrous.h"
#include "costs.h"
#include "params.h"

typedef struct {
    int scales;
    atrous_args args[MT_MOST_SCALES];
} data;

/* `mix` scales each node's distance from its neutral place. */
static gboolean read_curves(const params *p, mt_spline curves[CURVES], GError **error)
{
    params neutral;
    set_neutral_curves(&neutral);
    for (int curve = 0; curve < CURVES; curve++) {
        float nodes[NODES][2];
        for (int n = 0, i = curve * NODES; n < NODES; n++, i++) {
            nodes[n][0] = mt_clamp(mt_mix(neutral.x[i], p->x[i], p->mix), 0, 1);
            nodes[n][1] = mt_clamp(mt_mix(neutral.y[i], p->y[i], p->mix), 0, 1);
        }
        if (!mt_spline_init(&curves[curve], nodes[0], NODES, MT_SPLINE_CATMULL, MT_SPLINE_FIRST,
                            error))
            return FALSE;
    }
    return TRUE;
}

static atrous_response response_at(const mt_spline *gain, const mt_spline *threshold, double unit,
                                   double place)
{
    return (atrous_response){
        (float)pow(2 * mt_spline_at(gain, place), 2),
        (float)(unit * exp2(7 * (place - 1)) * mt_spline_at(threshold, place))};
}

static gboolean is_neutral(atrous_response response)
{
    return fabsf(response.gain - 1) < 1e-6f && response.threshold < 1e-6f;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    data *d = piece->data;
    mt_spline curves[CURVES];
    if (!read_curves(block, curves, error))
        return FALSE;
    const int most = MIN((int)log2(MIN(piece->in.width, piece->in.height)) - 2, MT_MOST_SCALES);
    for (int scale = 0; scale < most; scale++) {
        const double place = mt_wavelet_place(&piece->in, piece->in.scale, scale, MT_MOST_SCALES);
        if (place < 0)
            break;
        atrous_args *a = &d->args[scale];
        a->sharpness = (float)(0.0025 * mt_spline_at(&curves[EDGES], place));
        a->luma = response_at(&curves[LUMA], &curves[LUMA_THRESHOLD], 10, place);
        a->chroma = response_at(&curves[CHROMA], &curves[CHROMA_THRESHOLD], 20, place);
        if (!is_neutral(a->luma) || !is_neutral(a->chroma))
            d->scales = scale + 1;
    }
    if (d->scales)
        mt_cascade_commit(piece, d->scales);
    else
        piece->footprint = MT_FOOTPRINT_NONE;
    return TRUE;
}

static void begin(mt_tile *tile, mt_target target, mt_image in, mt_image out)
{
    mt_limit(tile, target, in, out, -1e4f, 1e4f);
}

static void run_scale(mt_tile *tile, mt_target target, int scale, mt_taps taps, mt_io io)
{
    atrous_args args = ((const data *)tile->piece->data)->args[scale];
    args.taps = taps;
    if (mt_tile_has_groups(tile))
        mt_wavelet_launch(tile, (mt_blocks_launch){"blocks.cl", "atrous_scale_blocks"}, io, &taps,
                          &args, sizeof args);
    else
        MT_RUN(target, tile, atrous_scale, &args, io.out.rect, io);
}

static void end(mt_tile *tile, mt_target target, mt_image in, mt_image out)
{
    mt_copy(tile, target, in, out, 1);
}

static void equalise(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_cascade_run(tile, target,
                   &(mt_cascade){d->scales, begin, run_scale, end, .has_blocks = TRUE});
}

MT_DEFINE_HOOKS(process, equalise)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "atrous.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = mt_halo_within_picture,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
