/* Colour balance: grading as in video, by lift, gamma and gain or by slope, offset and power. */
#include "metol/iop.h"
#include "metol/profile.h"

#include "colorbalance.h"
#include "costs.h"
#include "params.h"

typedef struct {
    colorbalance_args args;
    int mode;
} data;

static mt_matrix saturation_matrix(const double luminance[3], double saturation)
{
    mt_matrix matrix;
    for (int row = 0; row < 3; row++)
        for (int c = 0; c < 3; c++)
            matrix.m[row][c] = (1 - saturation) * luminance[c] + (row == c ? saturation : 0);
    return matrix;
}

/* The newer modes take the luminance out of a tint, so that only the factor changes it. */
static float tint(const params *p, const float values[4], int c, mt_rgb luminance)
{
    return values[c + 1] + (p->mode == LEGACY ? 0 : 1 - mt_dot(luminance, mt_rgb_from(&values[1])));
}

static void commit_grade(colorbalance_args *a, const params *p, mt_rgb luminance)
{
    float slope[3], offset[3], power[3];
    for (int c = 0; c < 3; c++) {
        const float lift = tint(p, p->lift, c, luminance), gamma = tint(p, p->gamma, c, luminance);
        const float gain = tint(p, p->gain, c, luminance) * p->gain[0];
        if (p->mode == SLOPE_OFFSET_POWER) {
            slope[c] = gain;
            offset[c] = lift + p->lift[0] - 2;
            power[c] = (2 - gamma) * (2 - p->gamma[0]);
        } else {
            slope[c] = gain * (2 - lift * p->lift[0]);
            offset[c] = gain - slope[c];
            power[c] = (p->mode == LEGACY ? 1 : 2.2f) * mt_min(1 / (gamma * p->gamma[0]), 1e6f);
        }
    }
    a->slope = mt_rgb_from(slope);
    a->offset = mt_rgb_from(offset);
    a->power = mt_rgb_from(power);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    params p = *(const params *)block;
    data *d = piece->data;
    if (p.mode == LEGACY)
        p.saturation = p.saturation_out = p.contrast = 1;
    const mt_matrix to_xyz =
        mt_space_to_xyz(p.mode == LEGACY ? MT_PROFILE_SRGB : MT_PROFILE_PROPHOTO_RGB);
    const mt_matrix to_lab = mt_matrix_for_lab(to_xyz);
    d->mode = p.mode;
    d->args = (colorbalance_args){
        .from_xyz = mt_matrix_to_float(mt_matrix_product(
            saturation_matrix(to_xyz.m[1], p.saturation), mt_matrix_inverse(to_lab))),
        .saturation = mt_matrix_to_float(saturation_matrix(to_xyz.m[1], p.saturation_out)),
        .grey = p.grey / 100,
        .contrast = 1 / p.contrast,
        .to_xyz = mt_matrix_to_float(to_lab),
    };
    commit_grade(&d->args, &p, mt_matrix_to_float(to_xyz).g);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    MT_RUN(target, tile, colorbalance_enter, &d->args, tile->out, tile->out);
    if (d->mode == SLOPE_OFFSET_POWER)
        MT_RUN(target, tile, colorbalance_slope_offset, &d->args, tile->out, tile->out);
    else if (d->mode == LIFT_GAMMA_GAIN)
        MT_RUN(target, tile, colorbalance_lift_gain, &d->args, tile->out, tile->out);
    else
        MT_RUN(target, tile, colorbalance_srgb, &d->args, tile->out, tile->out);
    MT_RUN(target, tile, colorbalance_saturate, &d->args, tile->out, tile->out);
    if (d->args.contrast != 1)
        MT_RUN(target, tile, colorbalance_contrast, &d->args, tile->out, tile->out);
    MT_RUN(target, tile, colorbalance_leave, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorbalance.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
