/* Sigmoid: maps the scene's unbounded light to the display's range. */
#include "metol/iop.h"
#include "metol/peak.h"
#include "metol/profile.h"

#include "costs.h"
#include "params.h"
#include "sigmoid.h"

static const mt_profile_type base_spaces[] = {MT_PROFILE_WORK, MT_PROFILE_LIN_REC2020,
                                              MT_PROFILE_DISPLAY_P3, MT_PROFILE_ADOBERGB,
                                              MT_PROFILE_SRGB};

typedef struct {
    sigmoid_args args;
    int method;
} data;

#define GREY 0.1845f

/* darktable takes the curve's slope at grey as a difference of floats a millionth apart, which is
 * up to two percent off. That error is part of every edit's contrast, so the two functions below
 * round as darktable's release builds do, powers of constants being exponentials. */
static const float near_grey[2] = {GREY - 1e-6f, GREY + 1e-6f};

static float rise_for_contrast(float contrast)
{
    const float exposure = expf(contrast * logf(GREY)) * (1 / GREY - 1);
    const float low = expf(contrast * logf(near_grey[0])),
                high = expf(contrast * logf(near_grey[1]));
    return high / (exposure + high) - low / (exposure + low);
}

static float rise_for_unit_film(float white, float paper_power)
{
    const float exposure = GREY * (powf(white * (1 / GREY), 1 / paper_power) - 1);
    return white * powf(near_grey[1] / (exposure + near_grey[1]), paper_power) -
           white * powf(near_grey[0] / (exposure + near_grey[0]), paper_power);
}

/* The curve passes through grey with the wanted contrast, from the display's black to its white. */
static void commit_curve(sigmoid_args *a, const params *p)
{
    a->white = 0.01f * p->display_white_target;
    a->black = 0.01f * p->display_black_target;
    a->paper_power = expf(-p->contrast_skewness * logf(5));
    a->is_skewed = a->paper_power != 1;
    a->film_power =
        rise_for_contrast(p->middle_grey_contrast) / rise_for_unit_film(a->white, a->paper_power);

    const double grey_ratio = pow(a->white / GREY, 1.0 / a->paper_power) - 1;
    const double black_ratio = pow(a->white / (double)a->black, 1.0 / a->paper_power) - 1;
    const double fog = GREY / (pow(black_ratio / grey_ratio, 1.0 / a->film_power) - 1);
    a->fog = (float)fog;
    a->paper_exposure = (float)(pow(fog + GREY, a->film_power) * grey_ratio);
}

/* From primaries that are rotated, and drawn in by `share` of their insets, to the base's. */
static mt_matrix inset_to_base(mt_matrix base_to_xyz, const params *p, double share)
{
    const mt_primaries inset =
        mt_primaries_moved(mt_matrix_clipped_primaries(base_to_xyz),
                           (mt_vector){{1 - share * p->red_inset, 1 - share * p->green_inset,
                                        1 - share * p->blue_inset}},
                           (mt_vector){{p->red_rotation, p->green_rotation, p->blue_rotation}});
    return mt_matrix_product(mt_matrix_inverse(base_to_xyz), mt_primaries_to_xyz(inset));
}

static void commit_primaries(sigmoid_args *a, const params *p, mt_matrix work_to_xyz)
{
    a->has_base = p->base_primaries != 0;
    const mt_matrix base =
        p->base_primaries ? mt_space_to_xyz(base_spaces[p->base_primaries]) : work_to_xyz;
    const mt_matrix work_to_base = mt_matrix_product(mt_matrix_inverse(base), work_to_xyz);
    a->work_to_base = mt_matrix_to_float(work_to_base);
    a->base_to_rendering = mt_matrix_to_float(inset_to_base(base, p, 1));
    a->rendering_to_work = mt_matrix_to_float(
        mt_matrix_inverse(mt_matrix_product(inset_to_base(base, p, p->purity), work_to_base)));
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->method = p->color_processing;
    d->args.hue_preservation = p->hue_preservation / 100;
    commit_curve(&d->args, p);
    d->args.peak = mt_piece_peak(piece, d->args.white);
    d->args.is_skewed |= mt_peak_is_raised(&d->args.peak);
    commit_primaries(&d->args, p, mt_signal_to_xyz(&piece->in));
    return TRUE;
}

static void process(mt_tile *tile)
{
    const data *d = tile->piece->data;
    const mt_image pixels = tile->out;
    if (d->method == RGB_RATIO) {
        MT_RUN(MT_ON_CPU, tile, sigmoid_ratio, &d->args, pixels, pixels);
        return;
    }
    if (d->args.has_base)
        MT_RUN_FORMULA(sigmoid_to_base, pixels, pixels, &d->args);
    MT_RUN_FORMULA(sigmoid_enter, pixels, pixels, &d->args);
    if (d->args.is_skewed)
        MT_RUN_FORMULA(sigmoid_skewed, pixels, pixels, &d->args);
    else
        MT_RUN_FORMULA(sigmoid_plain, pixels, pixels, &d->args);
    MT_RUN_FORMULA(sigmoid_leave, pixels, pixels, &d->args);
}

static void process_cl(mt_tile *tile)
{
    const data *d = tile->piece->data;
    if (d->method == RGB_RATIO)
        MT_RUN(MT_ON_DEVICE, tile, sigmoid_ratio, &d->args, tile->in, tile->out);
    else
        MT_RUN(MT_ON_DEVICE, tile, sigmoid_per_channel, &d->args, tile->in, tile->out);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "sigmoid.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
