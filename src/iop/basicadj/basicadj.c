/* Basic adjustments: exposure, a shoulder for the highlights, two powers, and saturation. */
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"

#include "basicadj.h"
#include "costs.h"
#include "params.h"

typedef struct {
    basicadj_args args;
    mt_image curves;
    gboolean compresses, bends_each, bends_norm, saturates;
} data;

/* ---- The curves, each with the parameters as its data ---- */

/* A gain of log(1 + t) / t, where t is the luminance past the shoulder, in units that shrink as
 * the compression grows. */
static double compression(const void *block, double luminance)
{
    const params *p = block;
    const double shoulder = 0.1 + p->hlcomprthresh / 800;
    const double t = p->hlcompr / 100 * (luminance - shoulder) / (1 - shoulder);
    return t == 0 ? 1 : log1p(MAX(t, -0.999999)) / t;
}

static double contrasted(const void *block, double level)
{
    const params *p = block;
    const double grey = p->middle_grey > 0 ? p->middle_grey / 100 : USUAL_GREY;
    return grey * pow(level / grey, 1 + p->contrast);
}

static gboolean contrasts_each(const params *p)
{
    return p->contrast != 0 && p->preserve_colors == MT_NORM_NONE;
}

static double channel_curve(const void *block, double level)
{
    const params *p = block;
    const double power = p->brightness < 0 ? 1 - 2 * p->brightness : 1 / (1 + 2 * p->brightness);
    const double brightened = p->brightness != 0 ? pow(mt_sixteen_bits(level), power) : level;
    return contrasts_each(p) && brightened > 0 ? contrasted(p, mt_sixteen_bits(brightened))
                                               : brightened;
}

/* ---- The hooks ---- */

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_matrix to_xyz = mt_signal_to_xyz(&piece->in);
    data *d = piece->data;
    *d = (data){
        .args.black = p->black_point,
        .args.gain = (float)(1 / (exp2(-(double)p->exposure) - p->black_point)),
        .args.luminance = mt_matrix_to_float(to_xyz).g,
        .args.norm = mt_norm_new(p->preserve_colors, to_xyz),
        .args.saturation = 1 + p->saturation,
        .args.vibrance = p->vibrance / 1.4f,
        .curves = mt_response_table(piece, BASICADJ_CURVES),
        .compresses = p->hlcompr > 0,
        .bends_each = p->brightness != 0 || contrasts_each(p),
        .bends_norm = p->contrast != 0 && !contrasts_each(p),
        .saturates = p->saturation != 0 || p->vibrance != 0,
    };
    mt_response_fill(d->curves, BASICADJ_CONTRAST, contrasted, p);
    mt_response_fill(d->curves, BASICADJ_COMPRESSION, compression, p);
    mt_response_fill(d->curves, BASICADJ_CHANNEL, channel_curve, p);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curves));
    MT_RUN(target, tile, basicadj_expose, &d->args, io.out, io.out);
    if (d->compresses)
        MT_RUN(target, tile, basicadj_compress, &d->args, io.out.rect, io);
    if (d->bends_each)
        MT_RUN(target, tile, basicadj_bend_each, &d->args, io.out.rect, io);
    if (d->bends_norm)
        MT_RUN(target, tile, basicadj_bend_norm, &d->args, io.out.rect, io);
    if (d->saturates)
        MT_RUN(target, tile, basicadj_saturate, &d->args, io.out, io.out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "basicadj.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
