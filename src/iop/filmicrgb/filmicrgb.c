/* Filmic RGB: its parameters, its tables, and the choice of a colour science. */
#include "metol/gamut.h"
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/peak.h"
#include "metol/profile.h"
#include "metol/response.h"

#include "costs.h"
#include "curve.h"
#include "kernels/tone.h"
#include "params.h"
#include "rebuild.h"

typedef struct {
    rebuilding rebuilding;
    params params;
    curve curve;
    mt_peak peak;
    filmic_args args;
    mt_image tables;
} data;

/* ---- The tables ---- */

static double place_of(const data *d, double light)
{
    return fmin(fmax((log2(light) - d->args.black_stop) / d->args.stops, 0), 1);
}

/* As in darktable, the newer sciences clip to the display's light before the hardness, not after.
 */
static double display(const data *d, double place, double low)
{
    const gboolean is_old = d->params.version < SCIENCE_V6;
    const double level = fmin(fmax(curve_at(&d->curve, place), is_old ? 0 : low),
                              is_old ? 1 : d->args.display_white);
    return mt_peak_at(&d->peak, pow(level, d->params.output_power));
}

static double channel_response(const void *block, double input)
{
    const data *d = block;
    return display(d, d->params.version < SCIENCE_V6 ? input - 1 : place_of(d, input), 0);
}

static double norm_response(const void *block, double light)
{
    const data *d = block;
    return display(d, place_of(d, light), d->args.display_black);
}

/* Bells at black and at white take the saturation away. */
static double saturation_response(const void *block, double input)
{
    const data *d = block;
    const gboolean is_v3 = d->params.version == SCIENCE_V3;
    const double place = d->params.preserve_color == NO_NORM ? input : place_of(d, input);
    const double saturation = MAX(1 + d->params.saturation / 50.0, 1e-6);
    const double fall = 4.5 / (is_v3 ? 1 : sqrt(saturation));
    const double bells = exp(-fall * pow(place / d->curve.toe.x, 2)) +
                         exp(-fall * pow((1 - place) / (1 - d->curve.shoulder.x), 2));
    return is_v3 ? 1 - fmin(bells / saturation, 1) : saturation * (1 - bells);
}

mt_norm norm_of(int kind, mt_matrix to_xyz)
{
    if (kind == POWER)
        return (mt_norm){.power = 1, .fold = -1};
    if (kind == LENGTH || kind == OLD_LENGTH)
        return (mt_norm){.length = kind == LENGTH ? 1 / sqrtf(3) : 1};
    return mt_norm_new(kind == MAX_RGB ? MT_NORM_MAX : MT_NORM_LUMINANCE, to_xyz);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const mt_matrix work = mt_signal_to_xyz(&piece->in);
    const double black = MAX(scene_grey(p), 1e-9) * exp2f(p->black_point_source);
    d->params = *p;
    d->curve = curve_new(p);
    d->args = (filmic_args){
        .norm = norm_of(p->preserve_color, work),
        .luminance = mt_matrix_to_float(work).g,
        .black = (float)black,
        .white = (float)(black * exp2(scene_stops(p))),
        .black_stop = (float)log2(black),
        .stops = (float)scene_stops(p),
        .renormalise = p->version == SCIENCE_V5 ? 1 : 0,
        .saturation = p->version == SCIENCE_V7 ? 0 : p->saturation / 100,
        .norm_share = 0.5f + p->saturation / 100,
        .display_black = (float)pow(d->curve.black.y, p->output_power),
        .display_white = (float)pow(d->curve.white.y, p->output_power),
        .to_grading = mt_matrix_to_float(mt_matrix_for_grading(work)),
    };
    d->peak = mt_piece_peak(piece, p->version < SCIENCE_V6 ? 1 : d->args.display_white);
    d->tables = mt_response_table(piece, 3);
    mt_response_fill(d->tables, FILMIC_CHANNEL, channel_response, d);
    mt_response_fill(d->tables, FILMIC_NORM, norm_response, d);
    if (p->version < SCIENCE_V6)
        mt_response_fill(d->tables, FILMIC_SATURATION, saturation_response, d);
    d->args.display_white =
        (float)mt_peak_at(&d->peak, p->version < SCIENCE_V6 ? 1 : d->args.display_white);
    rebuild_commit(piece, p);
    return TRUE;
}

/* Only here is the output profile known. One without a matrix counts as sRGB. */
static gboolean analyse(mt_piece *piece, GError **error)
{
    filmic_args *a = &((data *)piece->data)->args;
    const mt_profile *profile = piece->output_profile;
    const mt_matrix output =
        profile && profile->is_matrix ? profile->to_xyz : mt_space_to_xyz(MT_PROFILE_SRGB);
    a->grading_to_output = mt_matrix_to_float(mt_matrix_inverse(mt_matrix_for_grading(output)));
    a->output_to_work = mt_matrix_to_float(
        mt_matrix_product(mt_matrix_inverse(mt_signal_to_xyz(&piece->in)), output));
    return rebuild_analyse(piece, error);
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const int science = d->params.version;
    const gboolean by_norm = d->params.preserve_color != NO_NORM;
    const mt_rect area = tile->out.rect;
    const mt_io io = {rebuild_run(tile, target), tile->out, mt_tile_table(tile, d->tables)};
    if (science == SCIENCE_V7)
        MT_RUN(target, tile, filmic_v7, &d->args, area, io);
    else if (science == SCIENCE_V6 && by_norm)
        MT_RUN(target, tile, filmic_v6_norm, &d->args, area, io);
    else if (science == SCIENCE_V6)
        MT_RUN(target, tile, filmic_v6_channels, &d->args, area, io);
    else if (!by_norm)
        MT_RUN(target, tile, filmic_old_channels, &d->args, area, io);
    else if (science == SCIENCE_V3)
        MT_RUN(target, tile, filmic_v3_norm, &d->args, area, io);
    else
        MT_RUN(target, tile, filmic_v4_norm, &d->args, area, io);
    if (science >= SCIENCE_V6)
        MT_RUN(target, tile, filmic_fit_output, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filmicrgb.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
