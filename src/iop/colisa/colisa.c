/* Contrast, brightness, saturation: two curves of lightness, and a gain for the chroma. */
#include "metol/iop.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "colisa.h"
#include "costs.h"
#include "params.h"

typedef struct {
    colisa_args args;
    mt_image curve;
} data;

typedef struct {
    double contrast, power;
    mt_tail above_white;
} tone_curve;

/* Less contrast is a flatter line through the middle. More is an S that keeps black and white. */
static double contrasted(const void *curve, double lightness)
{
    const double contrast = ((const tone_curve *)curve)->contrast;
    const double t = 2 * lightness - 1, bend = 20 * contrast * contrast;
    const double slope = contrast > 0 ? sqrt((1 + bend) / (1 + bend * t * t)) : 1 + contrast;
    return (slope * t + 1) / 2;
}

static double toned(const void *curve, double lightness)
{
    const tone_curve *c = curve;
    const double level = lightness < 1 ? contrasted(c, mt_sixteen_bits(lightness))
                                       : mt_tail_at(&c->above_white, lightness);
    return 100 * pow(mt_sixteen_bits(level), c->power);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    tone_curve curve = {p->contrast,
                        p->brightness < 0 ? 1 - 2 * p->brightness : 1 / (1 + 2 * p->brightness)};
    curve.above_white = mt_tail_fit(contrasted, &curve, 1);
    *d = (data){{1 + p->saturation}, mt_response_table(piece, 1)};
    mt_response_fill(d->curve, 0, toned, &curve);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curve));
    MT_RUN(target, tile, colisa, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colisa.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
