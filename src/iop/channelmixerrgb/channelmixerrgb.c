/* Colour calibration: white balance by chromatic adaptation, and a channel mixer. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile.h"

#include "channelmixerrgb.h"
#include "costs.h"
#include "light.h"
#include "params.h"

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

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "channelmixerrgb.cl",
    .data_size = sizeof(calibration_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
