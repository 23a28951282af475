/* Colour balance RGB; colorbalancergb.h has its stages. */
#include "metol/gamut.h"
#include "metol/iop.h"
#include "metol/profile.h"

#include "colorbalancergb.h"
#include "costs.h"
#include "params.h"

typedef struct {
    balance_args args;
    int formula;
    gboolean has_power;
    mt_image gamut;
} data;

/* A colour of luminance 1. The hue is in degrees from red, which Yrg has at -30. */
static mt_rgb grading_colour(float chroma, float hue)
{
    return mt_ych_to_grading((mt_ych){1, chroma, mt_unit_vector((hue - 30) / 360)});
}

static mt_rgb tinted(mt_rgb base, float chroma, float hue)
{
    return mt_rgb_add(base,
                      mt_rgb_add(grading_colour(chroma, hue), mt_scale(grading_colour(0, 0), -1)));
}

static void commit_masks(balance_args *a, const params *p)
{
    const float shadows = 2 + 2 * p->shadows_weight, highlights = 2 + 2 * p->highlights_weight;
    a->mask_grey = mt_max(powf(p->mask_grey_fulcrum, BALANCE_MASK_POWER), 1e-12f);
    a->shadows_fall = shadows / a->mask_grey;
    a->highlights_fall = highlights / a->mask_grey;
    a->midtones_fall = 0.25f / (1 / mt_square(shadows) + 1 / mt_square(highlights));
}

static void commit_grade(balance_args *a, const params *p)
{
    const mt_rgb gamma = tinted(mt_grey(1), p->midtones_C, p->midtones_H);
    a->offset = tinted(mt_scale(grading_colour(0, 0), p->global_Y), p->global_C, p->global_H);
    a->shadows = tinted(mt_grey(1 + p->shadows_Y), p->shadows_C, p->shadows_H);
    a->highlights = tinted(mt_grey(1 + p->highlights_Y), p->highlights_C, p->highlights_H);
    a->power = mt_rgb_of(1 / gamma.r, 1 / gamma.g, 1 / gamma.b);

    const float midtones = 1 / (1 + p->midtones_Y), contrast = 1 + p->contrast;
    a->white = exp2f(p->white_fulcrum);
    a->white_lightness = mt_ucs_lightness(a->white);
    a->luminance_power = midtones * contrast;
    a->luminance_gain =
        mt_pow(a->white, (1 - midtones) * contrast) * mt_pow(p->grey_fulcrum, 1 - contrast);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const mt_matrix work = mt_signal_to_xyz(&piece->in);
    const mt_matrix to_grading = mt_matrix_for_grading(work), to_xyz = mt_matrix_for_d65(work);
    d->args = (balance_args){
        mt_matrix_to_float(to_grading),
        mt_matrix_to_float(mt_matrix_product(to_xyz, mt_matrix_inverse(to_grading))),
        mt_matrix_to_float(mt_matrix_inverse(to_xyz)),
        .hue_shift = mt_unit_vector(p->hue_angle / 360),
        .vibrance = p->vibrance,
        .chroma = {p->chroma_global, {p->chroma_shadows, p->chroma_midtones, p->chroma_highlights}},
        .saturation = {p->saturation_global,
                       {p->saturation_shadows, p->saturation_midtones, p->saturation_highlights}},
        .brilliance = {p->brilliance_global,
                       {p->brilliance_shadows, p->brilliance_midtones, p->brilliance_highlights}},
    };
    commit_masks(&d->args, p);
    commit_grade(&d->args, p);
    d->has_power = p->midtones_C != 0;
    d->formula = p->saturation_formula;
    d->gamut = d->formula == UCS ? mt_gamut_in_ucs(piece, work) : mt_gamut_in_jzazbz(piece, work);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const balance_args *args = &d->args;
    const mt_rect area = tile->out.rect;
    const mt_io io = {mt_tile_scratch(tile, area, 3), tile->out, mt_tile_table(tile, d->gamut)};
    MT_RUN(target, tile, balance_masks, args, area, io);
    MT_RUN(target, tile, balance_grade, args, area, io);
    if (d->has_power)
        MT_RUN(target, tile, balance_power, args, tile->out, tile->out);
    MT_RUN(target, tile, balance_contrast, args, tile->out, tile->out);
    if (d->formula == UCS) {
        MT_RUN(target, tile, balance_enter_ucs, args, tile->out, tile->out);
        MT_RUN(target, tile, balance_saturate_ucs, args, area, io);
        MT_RUN(target, tile, balance_fit_ucs, args, area, io);
        MT_RUN(target, tile, balance_leave_ucs, args, tile->out, tile->out);
    } else {
        MT_RUN(target, tile, balance_enter_jz, args, tile->out, tile->out);
        MT_RUN(target, tile, balance_saturate_jz, args, area, io);
        MT_RUN(target, tile, balance_leave_jz, args, tile->out, tile->out);
    }
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorbalancergb.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
