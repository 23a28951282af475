/* Colour calibration: white balance by chromatic adaptation, and a channel mixer. */
#include <string.h>

#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile.h"

#include "channelmixerrgb.h"
#include "light.h"

static const mt_choice illuminants[] = {{"pipe", PIPE},
                                        {"a", A},
                                        {"d", DAYLIGHT},
                                        {"e", E},
                                        {"f", FLUORESCENT},
                                        {"led", LED},
                                        {"bb", BLACK_BODY},
                                        {"custom", CUSTOM},
                                        {"detect_surfaces", SURFACES},
                                        {"detect_edges", EDGES},
                                        {"camera", CAMERA},
                                        {0}};
static const mt_choice tubes[] = {{"f1", 0},   {"f2", 1},   {"f3", 2}, {"f4", 3}, {"f5", 4},
                                  {"f6", 5},   {"f7", 6},   {"f8", 7}, {"f9", 8}, {"f10", 9},
                                  {"f11", 10}, {"f12", 11}, {0}};
static const mt_choice leds[] = {{"b1", 0},  {"b2", 1},   {"b3", 2}, {"b4", 3}, {"b5", 4},
                                 {"bh1", 5}, {"rgb1", 6}, {"v1", 7}, {"v2", 8}, {0}};
static const mt_choice adaptations[] = {{"linear_bradford", LINEAR_BRADFORD},
                                        {"cat16", CAT16},
                                        {"full_bradford", FULL_BRADFORD},
                                        {"xyz", XYZ},
                                        {"rgb", RGB},
                                        {0}};
static const mt_choice versions[] = {{"v_1", 0}, {"v_2", 1}, {"v_3", 2}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, red), "output red", NULL, {1, 0, 0}, {-2, 2}},
    {MT_FIELD(params, green), "output green", NULL, {0, 1, 0}, {-2, 2}},
    {MT_FIELD(params, blue), "output blue", NULL, {0, 0, 1}, {-2, 2}},
    {MT_FIELD(params, saturation), "colourfulness", .range = {-2, 2}, .slider = {-1, 1}},
    {MT_FIELD(params, lightness), "brightness", .range = {-2, 2}, .slider = {-1, 1}},
    {MT_FIELD(params, grey), "grey", .range = {-2, 2}, .slider = {0, 1}},
    {MT_FIELD(params, normalize_R), "normalise red", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_G), "normalise green", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_B), "normalise blue", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_sat), "normalise colourfulness", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_light), "normalise brightness", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_grey), "normalise grey", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, illuminant), "illuminant", .initial = {DAYLIGHT}, .choices = illuminants},
    {MT_FIELD(params, illum_fluo), "fluorescent source", .initial = {2}, .choices = tubes},
    {MT_FIELD(params, illum_led), "LED source", .initial = {4}, .choices = leds},
    {MT_FIELD(params, adaptation), "adaptation", .initial = {CAT16}, .choices = adaptations},
    {MT_FIELD(params, x),
     "illuminant x",
     NULL,
     {0.333},
     {0, 1},
     {0.25, 0.5},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, y),
     "illuminant y",
     NULL,
     {0.333},
     {0, 1},
     {0.25, 0.45},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, temperature),
     "temperature",
     "K",
     {5003},
     {1667, 25000},
     {3000, 7000},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, gamut), "gamut compression", NULL, {1}, {0, 12}, {0, 4}},
    {MT_FIELD(params, clip), "clip negative values", .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, version), "colourfulness formula", .initial = {2}, .choices = versions},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    if (photo->has_matrix)
        light_from_camera(photo, block);
    else
        ((params *)block)->illuminant = PIPE;
    return photo->has_matrix;
}

static double sum_of(const float weights[3])
{
    return (double)weights[0] + weights[1] + weights[2];
}

static void put_row(double row[3], const float weights[3], gboolean normalised)
{
    const double sum = normalised && sum_of(weights) != 0 ? sum_of(weights) : 1;
    for (int c = 0; c < 3; c++)
        row[c] = weights[c] / sum;
}

static mt_rgb centred(const float weights[3], gboolean normalised)
{
    const float mean = normalised ? (float)sum_of(weights) / 3 : 0;
    return mt_rgb_of(weights[0] - mean, weights[1] - mean, weights[2] - mean);
}

static mt_matrix xyz_to_mixing(int adaptation, mt_matrix work_to_xyz)
{
    if (adaptation == RGB)
        return mt_matrix_inverse(work_to_xyz);
    if (adaptation == XYZ)
        return MT_IDENTITY;
    return adaptation == CAT16 ? mt_cat16 : mt_bradford;
}

static void commit_adaptation(calibration_args *a, const params *p, int adaptation, mt_xy light,
                              mt_matrix work_to_xyz)
{
    const mt_matrix to_mixing = xyz_to_mixing(adaptation, work_to_xyz);
    const mt_vector target = light_d50_in(adaptation);
    const mt_vector source =
        adaptation == RGB ? target : mt_matrix_apply(to_mixing, mt_xy_to_xyz(light));
    mt_matrix mixer;
    put_row(mixer.m[0], p->red, p->normalize_R);
    put_row(mixer.m[1], p->green, p->normalize_G);
    put_row(mixer.m[2], p->blue, p->normalize_B);

    const mt_matrix first = mt_matrix_product(
        mt_matrix_diagonal((mt_vector){{1 / source.v[0], 1 / source.v[1], 1 / source.v[2]}}),
        mt_matrix_product(to_mixing, work_to_xyz));
    const mt_matrix second = mt_matrix_product(
        mt_matrix_inverse(to_mixing), mt_matrix_product(mixer, mt_matrix_diagonal(target)));
    a->is_full_bradford = adaptation == FULL_BRADFORD;
    a->first = mt_matrix_to_float(a->is_full_bradford ? first : mt_matrix_product(second, first));
    a->second = mt_matrix_to_float(second);
    a->luminance = mt_matrix_to_float(work_to_xyz).g;
    a->blue_power = (float)pow(target.v[2] / source.v[2], 0.0834);
    a->xyz_to_mixing = mt_matrix_to_float(to_mixing);
    a->mixing_to_xyz = mt_matrix_to_float(mt_matrix_inverse(to_mixing));
    a->xyz_to_work = mt_matrix_to_float(mt_matrix_inverse(work_to_xyz));
}

static gboolean any_of(const float weights[3])
{
    return weights[0] != 0 || weights[1] != 0 || weights[2] != 0;
}

static void commit_adjustments(calibration_args *a, const params *p)
{
    a->version = p->version + 1;
    a->adjusts_colour = any_of(p->saturation) || any_of(p->lightness);
    const mt_rgb s = mt_scale(centred(p->saturation, p->normalize_sat), -1);
    a->saturation = a->version == 1 ? mt_rgb_of(s.b, s.g, s.r) : s;
    a->lightness = centred(p->lightness, p->normalize_light);
    if (!any_of(p->grey))
        return;
    mt_matrix weights;
    for (int c = 0; c < 3; c++)
        put_row(weights.m[c], p->grey, p->normalize_grey);
    a->mixing_to_xyz = mt_matrix_to_float(weights);
    a->xyz_to_work = mt_matrix_to_float(MT_IDENTITY);
    a->least_xyz = 0;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    calibration_args *a = piece->data;
    const int adaptation =
        p->illuminant == CAMERA && piece->photo->has_matrix ? CAT16 : p->adaptation;
    const mt_xy light = light_of(p, piece);
    if (adaptation != RGB && !(isfinite(light.x) && isfinite(light.y) && light.y > 0))
        return mt_fail(error, MT_ERROR_INPUT, "x %g and y %g are not a light", light.x, light.y);

    a->least = a->least_xyz = p->clip ? 0 : -G_MAXFLOAT;
    a->compression = p->gamut > 0 ? 1 / p->gamut : 1;
    a->least_kept = p->gamut > 0 ? 0 : 1;
    commit_adaptation(a, p, adaptation, light, mt_signal_to_xyz(&piece->in));
    commit_adjustments(a, p);
    return TRUE;
}

static void process(mt_tile *tile)
{
    const calibration_args *args = tile->piece->data;
    const mt_image pixels = tile->out;
    if (args->is_full_bradford)
        MT_RUN_FORMULA(calibration_adapt_full, pixels, pixels, args);
    else
        MT_RUN_FORMULA(calibration_adapt, pixels, pixels, args);
    MT_RUN_FORMULA(calibration_compress, pixels, pixels, args);
    if (args->adjusts_colour)
        MT_RUN_FORMULA(calibration_adjust, pixels, pixels, args);
    MT_RUN_FORMULA(calibration_finish, pixels, pixels, args);
}

static void process_cl(mt_tile *tile)
{
    const calibration_args *args = tile->piece->data;
    MT_RUN(MT_ON_DEVICE, tile, calibration, args, tile->in, tile->out);
}

/* Versions 1 and 2 end before the field `version`. */
#define OLD_SIZE offsetof(params, version)

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    memcpy(next, old, OLD_SIZE);
    const gboolean always = TRUE;
    memcpy((char *)next + offsetof(params, normalize_grey), &always, sizeof always);
}

/* The colourfulness of red and of blue were stored the other way round. */
static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, OLD_SIZE);
    const float red = p->saturation[2];
    p->saturation[2] = p->saturation[0];
    p->saturation[0] = red;
}

static const mt_legacy_step legacy_params[] = {{1, OLD_SIZE, lift_v1}, {2, OLD_SIZE, lift_v2}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"channelmixerrgb", "colour calibration",
     "Adapts to the scene's light, and mixes the channels. This is where to make a lamp or the "
     "shade look neutral, or to mix a black and white.",
     3, sizeof(params), fields},
    .program = "channelmixerrgb.cl",
    .data_size = sizeof(calibration_args),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
