/* Tone equaliser: its parameters and its curve of gains. toneequal.h explains it. */
#include "metol/error.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"
#include "metol/linear.h"
#include "metol/response.h"

#include "costs.h"
#include "mask.h"
#include "params.h"

typedef struct {
    masking masking;
    mt_image gains;
    gboolean shows_mask;
} data;

/* ---- The gains: eight bells, fitted to the nine zones by least squares ---- */

typedef struct {
    double sigma, heights[BELLS];
    double ends[2]; /* the gains from white up, and from the last zone down */
} gain_curve;

static double bell(const gain_curve *curve, int index, double stops_below_white)
{
    return exp(-pow((stops_below_white - STOPS * index / (BELLS - 1.0)) / curve->sigma, 2) / 2);
}

static double sum_bells(const gain_curve *curve, double stops_below_white)
{
    double gain = 0;
    for (int i = 0; i < BELLS; i++)
        gain += curve->heights[i] * bell(curve, i, stops_below_white);
    return CLAMP(gain, 0.25, 4);
}

static double gain_at(const void *block, double mask)
{
    const gain_curve *curve = block;
    const double below = -log2(mask);
    return below > 0 && below < STOPS ? sum_bells(curve, below) : curve->ends[below > 0];
}

static gboolean fit_gains(gain_curve *curve, const params *p)
{
    const double zones[] = {p->speculars, p->whites, p->highlights,  p->midtones,
                            p->shadows,   p->blacks, p->deep_blacks, p->ultra_deep_blacks,
                            p->noise};
    double matrix[BELLS * BELLS] = {0};
    for (int zone = 0; zone <= STOPS; zone++)
        for (int i = 0; i < BELLS; i++) {
            curve->heights[i] += bell(curve, i, zone) * exp2(zones[zone]);
            for (int j = 0; j < BELLS; j++)
                matrix[i * BELLS + j] += bell(curve, i, zone) * bell(curve, j, zone);
        }
    if (!mt_solve(BELLS, matrix, curve->heights))
        return FALSE;
    curve->ends[0] = sum_bells(curve, 0);
    curve->ends[1] = sum_bells(curve, STOPS);
    return TRUE;
}

/* Only the filters that are not averaged take the contrast, which pivots on -4 EV. */
static toneequal_args args_of(const params *p)
{
    static const mt_norm norms[] = {[MEAN] = {.channels = {1.0f / 3, 1.0f / 3, 1.0f / 3}},
                                    [LIGHTNESS] = {.greatest = 0.5f, .least = 0.5f},
                                    [GREATEST] = {.greatest = 1},
                                    [SUM] = {.channels = {1, 1, 1}},
                                    [LENGTH] = {.length = 1},
                                    [POWER] = {.power = 1, .fold = 1},
                                    [GEOMEAN] = {0}};
    const float contrast =
        p->details == GUIDED || p->details == EIGF ? exp2f(p->contrast_boost) : 1;
    return (toneequal_args){norms[p->method],
                            p->method == SUM || p->method == POWER ? -1 : 1,
                            contrast * exp2f(p->exposure_boost),
                            (1 - contrast) / 16,
                            p->quantization,
                            1 / p->feathering};
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    gain_curve curve = {p->smoothing};
    if (!fit_gains(&curve, p))
        return mt_fail(error, MT_ERROR_INPUT, "no curve fits a smoothing of %g", p->smoothing);
    d->gains = mt_response_table(piece, 1);
    mt_response_fill(d->gains, 0, gain_at, &curve);

    const mt_pixels *sensor = &piece->photo->pixels;
    const float diameter =
        p->blending / 100 * (float)MAX(sensor->width, sensor->height) * (float)piece->in.scale;
    d->masking =
        (masking){args_of(p),
                  .by_geomean = p->method == GEOMEAN,
                  .is_eigf = p->details >= AVERAGED_EIGF,
                  .is_averaged = p->details == AVERAGED_GUIDED || p->details == AVERAGED_EIGF,
                  .radius = (int)((diameter - 1) / 2),
                  .rounds = p->details == NONE ? 0 : ABS(p->iterations)};
    d->shows_mask = p->iterations < 0;
    mask_commit(piece);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io look_up = {.out = mask_of_tile(tile, target), mt_tile_table(tile, d->gains)};
    const mt_io io = mt_tile_io(tile, look_up.out);
    if (d->shows_mask) {
        for (int c = 0; c < 3; c++)
            mt_copy(tile, target, look_up.out, mt_image_planes(io.out, c, 1), 1);
        return;
    }
    MT_RUN(target, tile, toneequal_gains, &d->masking.args, io.out.rect, look_up);
    MT_RUN(target, tile, toneequal_expose, &d->masking.args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "toneequal.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = mask_analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
