/* Filmic RGB: its parameters, its tables, and the choice of a colour science. */
#include "metol/gamut.h"
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"

#include "curve.h"
#include "kernels/tone.h"
#include "rebuild.h"

enum {
    NO_NORM,
    MAX_RGB,
    LUMINANCE,
    POWER,
    OLD_LENGTH,
    LENGTH
};

static const mt_choice norms[] = {{"none", NO_NORM},
                                  {"max", MAX_RGB},
                                  {"luminance", LUMINANCE},
                                  {"power", POWER},
                                  {"length", LENGTH},
                                  {"length_legacy", OLD_LENGTH},
                                  {0}};
static const mt_choice sciences[] = {{"v7", SCIENCE_V7}, {"v6", SCIENCE_V6}, {"v5", SCIENCE_V5},
                                     {"v4", SCIENCE_V4}, {"v3", SCIENCE_V3}, {0}};
static const mt_choice noises[] = {
    {"uniform", NOISE_UNIFORM}, {"gaussian", NOISE_GAUSSIAN}, {"poissonian", NOISE_POISSON}, {0}};
static const mt_choice bends[] = {
    {"hard", BEND_HARD}, {"soft", BEND_SOFT}, {"safe", BEND_SAFE}, {0}};
static const mt_choice splines[] = {
    {"v3", SPLINE_2021}, {"v2", SPLINE_2020}, {"v1", SPLINE_2019}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, grey_point_source), "middle grey", "%", {18.45}, {0, 100}, {4, 36}},
    {MT_FIELD(params, black_point_source), "black", "EV", {-8}, {-16, -0.1}, {-14, -3}},
    {MT_FIELD(params, white_point_source), "white", "EV", {4}, {0, 16}, {2, 8}},
    {MT_FIELD(params, reconstruct_threshold), "reconstruction: threshold", "EV", .range = {-6, 6}},
    {MT_FIELD(params, reconstruct_feather), "reconstruction: transition", "EV", {3}, {0.25, 6}},
    {MT_FIELD(params, reconstruct_bloom_vs_details),
     "reconstruction: bloom or detail",
     "%",
     {100},
     {-100, 100}},
    {MT_FIELD(params, reconstruct_grey_vs_color),
     "reconstruction: grey or colour",
     "%",
     {100},
     {-100, 100}},
    {MT_FIELD(params, reconstruct_structure_vs_texture), "reconstruction: structure or texture",
     "%", .range = {-100, 100}},
    {MT_FIELD(params, security_factor), .range = {-50, 200}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, grey_point_target), "target grey", "%", {18.45}, {0.1, 50}, {10, 30}},
    {MT_FIELD(params, black_point_target), "target black", "%", {0.01517634}, {0, 20}, {0, 1}},
    {MT_FIELD(params, white_point_target), "target white", "%", {100}, {0, 1600}, {80, 100}},
    {MT_FIELD(params, output_power), "hardness", NULL, {4}, {1, 10}, {2, 7}},
    {MT_FIELD(params, latitude), "linear region", "%", {0.01}, {0, 100}, {0.01, 90}},
    {MT_FIELD(params, contrast), "contrast", NULL, {1}, {0, 100}, {0.5, 3}},
    {MT_FIELD(params, saturation), "saturation of the extremes", "%", {0}, {-200, 200}, {-50, 50}},
    {MT_FIELD(params, balance), "shadows or highlights", "%", .range = {-50, 50}},
    {MT_FIELD(params, noise_level), "reconstruction: grain", NULL, {0.2}, {0, 6}, {0, 1}},
    {MT_FIELD(params, preserve_color), "preserve colours", .initial = {POWER}, .choices = norms},
    {MT_FIELD(params, version), "colour science", .initial = {SCIENCE_V7}, .choices = sciences},
    {MT_FIELD(params, auto_hardness), .initial = {TRUE},
     .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, custom_grey), "use the middle greys", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, high_quality_reconstruction),
     "reconstruction: colour passes",
     NULL,
     {1},
     {0, MOST_PASSES - 1},
     {0, 3}},
    {MT_FIELD(params, noise_distribution), "reconstruction: kind of grain",
     .initial = {NOISE_GAUSSIAN}, .choices = noises},
    {MT_FIELD(params, shadows), "contrast in shadows", .choices = bends},
    {MT_FIELD(params, highlights), "contrast in highlights", .choices = bends},
    {MT_FIELD(params, compensate_icc_black), .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, spline_version), "spline", .initial = {SPLINE_2021}, .choices = splines},
    {MT_FIELD(params, enable_highlight_reconstruction), "reconstruct highlights",
     .flags = MT_PARAM_SWITCH},
    {0},
};

typedef struct {
    rebuilding rebuilding;
    params params;
    curve curve;
    filmic_args args;
    mt_image tables;
} data;

/* The range follows the exposure that a raw file gets, and the hardness puts grey on the diagonal.
 */
static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    if (photo->has_matrix) {
        const double bias = fabs(photo->exposure_bias) <= 5 ? photo->exposure_bias : 0;
        const float exposure = 0.7f - (float)bias;
        p->black_point_source += 0.5f * exposure;
        p->white_point_source += 0.8f * exposure;
        p->output_power = mt_clamp(
            (float)(log(MIDDLE_GREY) / log(-p->black_point_source / scene_stops(p))), 1, 10);
    }
    return TRUE;
}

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
    return pow(fmin(fmax(curve_at(&d->curve, place), is_old ? 0 : low),
                    is_old ? 1 : d->args.display_white),
               d->params.output_power);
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

static mt_norm norm_of(int kind, mt_matrix to_xyz)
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
    d->tables = mt_response_table(piece, 3);
    mt_response_fill(d->tables, FILMIC_CHANNEL, channel_response, d);
    mt_response_fill(d->tables, FILMIC_NORM, norm_response, d);
    if (p->version < SCIENCE_V6)
        mt_response_fill(d->tables, FILMIC_SATURATION, saturation_response, d);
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
    MT_IOP_ABI,
    {"filmicrgb", "filmic RGB",
     "Fits the scene's light between a chosen black and white to the display, as film does. It "
     "is a tone mapper: use it instead of sigmoid or AgX, and set the exposure for the mid-tones "
     "first.",
     6, sizeof(params), fields},
    .program = "filmicrgb.cl",
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
};
