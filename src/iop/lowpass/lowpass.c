/* Low pass: a Gaussian blur of all channels, or a bilateral one of lightness. */
#include "metol/filters/bilateral.h"
#include "metol/filters/blur.h"
#include "metol/iop.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "costs.h"
#include "lowpass.h"
#include "params.h"

/* darktable reads both curves in such steps, which shows at their ends. */
#define STEP 0x1p-16
/* Of an unbounded channel. It only keeps an infinity from spreading. */
#define FAR 1e4f

typedef struct {
    gboolean is_bilateral;
    mt_bilateral bilateral;
    mt_blur blur;
    lowpass_args args;
    mt_image curves;
} data;

/* A line up to a contrast of 1, and from there a sigmoid between the same corners. */
static double contrast_curve(const void *block, double lightness)
{
    const params *p = block;
    const double x = 2 * MIN(lightness, 1 - STEP) - 1;
    const double bend = 5 * pow(MAX(fabsf(p->contrast) - 1, 0), 2);
    return 0.5 + 0.5 * CLAMP(p->contrast, -1, 1) * x * sqrt((1 + bend) / (1 + bend * x * x));
}

static double brightness_curve(const void *block, double lightness)
{
    const params *p = block;
    const double gamma = p->brightness < 0 ? 1 - p->brightness : 1 / (1 + p->brightness);
    return lightness < STEP ? 0 : pow(MIN(lightness, 1 - STEP), gamma);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->args = (lowpass_args){.darkest = p->unbound ? -FAR : 0,
                             .lightest = p->unbound ? FAR : 100,
                             .most_colour = p->unbound ? FAR : 128,
                             .saturation = p->saturation};
    d->curves = mt_response_table(piece, LOWPASS_CURVES);
    mt_curve_tabulate(d->curves, LOWPASS_CONTRAST, contrast_curve, p, 1);
    mt_curve_tabulate(d->curves, LOWPASS_BRIGHTNESS, brightness_curve, p, 1);

    const float sigma = MAX(p->radius, 0.1f) * (float)piece->in.scale;
    d->is_bilateral = p->lowpass_algo != GAUSSIAN;
    if (d->is_bilateral) {
        d->bilateral = mt_bilateral_commit(piece, sigma, 100, -1);
    } else {
        d->blur = p->order == 1 || p->order == 2 ? mt_blur_derivative(piece, sigma, p->order)
                                                 : mt_blur_fine_deriche(sigma);
        d->blur.least = lowpass_limit(mt_grey(-FAR), &d->args);
        d->blur.most = lowpass_limit(mt_grey(FAR), &d->args);
        mt_blur_commit_planes(&d->blur, piece, 3);
    }
    return TRUE;
}

static mt_image limited(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image copy = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 3);
    MT_RUN(target, tile, lowpass_limit, &d->args, tile->in, copy);
    return copy;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->is_bilateral)
        mt_bilateral_gather(tile, target, &d->bilateral, mt_tile_picture(tile));
    else
        mt_blur_gather(tile, target, &d->blur, limited(tile, target));
}

MT_DEFINE_HOOKS(gather_hook, gather)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return d->is_bilateral
               ? mt_bilateral_analyse(piece, &d->bilateral, gather_hook, gather_hook_cl, error)
               : mt_blur_analyse(piece, &d->blur, gather_hook, gather_hook_cl, error);
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {d->is_bilateral ? tile->in : tile->out, tile->out,
                      mt_tile_table(tile, d->curves)};
    if (d->is_bilateral)
        mt_bilateral_run(tile, target, &d->bilateral, mt_tile_picture(tile), io.out);
    else
        mt_blur_run(tile, target, &d->blur, d->blur.kept.data ? tile->in : limited(tile, target),
                    io.out);
    MT_RUN(target, tile, lowpass_adjust, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "lowpass.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
