/* AgX: its parameters and its spaces. agx.h explains it. */
#include "metol/iop.h"
#include "metol/profile.h"
#include "metol/response.h"

#include "agx.h"
#include "costs.h"
#include "params.h"

static const mt_profile_type base_spaces[] = {[REC2020] = MT_PROFILE_LIN_REC2020,
                                              MT_PROFILE_DISPLAY_P3,
                                              MT_PROFILE_ADOBERGB,
                                              MT_PROFILE_SRGB};

typedef struct {
    params params;
    agx_args args;
    mt_image curve;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    *d = (data){*p,
                {.saturation = p->look_saturation,
                 .gamma = (float)curve_gamma(p),
                 .hue_preservation = p->look_original_hue_mix_ratio},
                mt_response_table(piece, 1)};
    curve_tabulate(p, mt_piece_peak(piece, p->curve_target_display_white_ratio), d->curve);
    piece->surveys = 0;
    return TRUE;
}

static mt_matrix base_to_xyz(const mt_piece *piece, int base)
{
    if (base == EXPORT_PROFILE)
        return mt_signal_to_xyz(&(mt_signal){.profile = piece->output_profile});
    return base == WORK_PROFILE ? mt_signal_to_xyz(&piece->in) : mt_space_to_xyz(base_spaces[base]);
}

static mt_matrix inset_to_xyz(mt_matrix base, const params *p)
{
    return mt_primaries_to_xyz(
        mt_primaries_moved(mt_matrix_clipped_primaries(base),
                           (mt_vector){{1 - p->red_inset, 1 - p->green_inset, 1 - p->blue_inset}},
                           (mt_vector){{p->red_rotation, p->green_rotation, p->blue_rotation}}));
}

static mt_matrix outset_to_xyz(mt_matrix base, const params *p)
{
    const double out = p->master_outset_ratio, back = p->master_unrotation_ratio;
    return mt_primaries_to_xyz(mt_primaries_moved(
        mt_matrix_clipped_primaries(base),
        (mt_vector){{1 - out * p->red_outset, 1 - out * p->green_outset, 1 - out * p->blue_outset}},
        (mt_vector){
            {back * p->red_unrotation, back * p->green_unrotation, back * p->blue_unrotation}}));
}

/* Only here is the output profile known. */
static gboolean analyse(mt_piece *piece, GError **error G_GNUC_UNUSED)
{
    data *d = piece->data;
    const params *p = &d->params;
    const mt_matrix base = base_to_xyz(piece, p->base_primaries),
                    from_xyz = mt_matrix_inverse(base);
    const mt_matrix inset = p->disable_primaries_adjustments ? base : inset_to_xyz(base, p);
    const mt_matrix outset = p->disable_primaries_adjustments || p->completely_reverse_primaries
                                 ? inset
                                 : outset_to_xyz(base, p);
    const mt_matrix work_to_base = mt_matrix_product(from_xyz, mt_signal_to_xyz(&piece->in));
    d->args.work_to_base = mt_matrix_to_float(work_to_base);
    d->args.base_to_rendering = mt_matrix_to_float(mt_matrix_product(from_xyz, inset));
    d->args.rendering_to_work = mt_matrix_to_float(
        mt_matrix_inverse(mt_matrix_product(mt_matrix_product(from_xyz, outset), work_to_base)));
    d->args.luminance = mt_matrix_to_float(inset).g;
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    const gboolean restores_hue = d->args.hue_preservation != 0;
    const mt_io mapping = {tile->in, restores_hue ? mt_tile_scratch(tile, area, 3) : tile->out,
                           mt_tile_table(tile, d->curve)};
    const mt_io restoring = {mapping.out, tile->out};
    MT_RUN(target, tile, agx_enter, &d->args, tile->out, tile->out);
    MT_RUN(target, tile, agx_curve, &d->args, area, mapping);
    if (d->args.saturation != 1)
        MT_RUN(target, tile, agx_saturate, &d->args, area, mapping);
    if (restores_hue)
        MT_RUN(target, tile, agx_restore_hue, &d->args, area, restoring);
    MT_RUN(target, tile, agx_leave, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "agx.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
