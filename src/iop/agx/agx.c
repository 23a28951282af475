/* AgX: its parameters and its spaces. agx.h explains it. */
#include "metol/iop.h"
#include "metol/profile.h"
#include "metol/response.h"

#include "agx.h"
#include "params.h"

enum {
    EXPORT_PROFILE,
    WORK_PROFILE,
    REC2020
};

static const mt_choice bases[] = {{"export_profile", EXPORT_PROFILE},
                                  {"work_profile", WORK_PROFILE},
                                  {"rec2020", REC2020},
                                  {"display_p3", 3},
                                  {"adobe_rgb", 4},
                                  {"srgb", 5},
                                  {0}};
static const mt_profile_type base_spaces[] = {[REC2020] = MT_PROFILE_LIN_REC2020,
                                              MT_PROFILE_DISPLAY_P3,
                                              MT_PROFILE_ADOBERGB,
                                              MT_PROFILE_SRGB};

#define INSET(value)          \
    NULL, {value}, {0, 0.99}, \
    {                         \
        0, 0.5                \
    }
#define ROTATION(value)                \
    "rad", {value}, {-0.5236, 0.5236}, \
    {                                  \
        -0.2, 0.2                      \
    }

/* The default primaries imitate Blender's. */
static const mt_param fields[] = {
    {MT_FIELD(params, look_lift), "lift", NULL, {0}, {-1, 1}, {-0.5, 0.5}},
    {MT_FIELD(params, look_slope), "slope", NULL, {1}, {0, 10}, {0, 2}},
    {MT_FIELD(params, look_brightness), "brightness", NULL, {1}, {0, 100}, {0, 2}},
    {MT_FIELD(params, look_saturation), "saturation", NULL, {1}, {0, 10}, {0, 2}},
    {MT_FIELD(params, look_original_hue_mix_ratio), "preserve hue", .range = {0, 1}},
    {MT_FIELD(params, range_black_relative_ev), "black", "EV", {-10}, {-20, -0.1}, {-14, -3}},
    {MT_FIELD(params, range_white_relative_ev), "white", "EV", {6.5}, {0.1, 20}, {1, 10}},
    {MT_FIELD(params, dynamic_range_scaling), .initial = {0.1}, .range = {-0.5, 2},
     .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, curve_pivot_x), "pivot within the range", NULL, {10 / 16.5}, {0, 1}},
    {MT_FIELD(params, curve_pivot_y_linear_output), "pivot output", NULL, {0.18}, {0, 1}},
    {MT_FIELD(params, curve_contrast_around_pivot), "contrast", NULL, {2.8}, {0.1, 10}, {0.1, 5}},
    {MT_FIELD(params, curve_linear_ratio_below_pivot), "toe start", .range = {0, 1}},
    {MT_FIELD(params, curve_linear_ratio_above_pivot), "shoulder start", .range = {0, 1}},
    {MT_FIELD(params, curve_toe_power), "toe power", NULL, {1.55}, {0, 10}, {1, 5}},
    {MT_FIELD(params, curve_shoulder_power), "shoulder power", NULL, {1.55}, {0, 10}, {1, 5}},
    {MT_FIELD(params, curve_gamma), "curve gamma", NULL, {2.2}, {0.01, 100}, {1, 5}},
    {MT_FIELD(params, auto_gamma), "keep the pivot on the diagonal", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, curve_target_display_black_ratio), "target black", .range = {0, 0.15},
     .slider = {0, 0.025}},
    {MT_FIELD(params, curve_target_display_white_ratio), "target white", NULL, {1}, {0.2, 1}},
    {MT_FIELD(params, base_primaries), "base primaries", .initial = {REC2020}, .choices = bases},
    {MT_FIELD(params, disable_primaries_adjustments), "leave the primaries as they are",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, red_inset), "red attenuation", INSET(0.29462451)},
    {MT_FIELD(params, red_rotation), "red rotation", ROTATION(0.03540329)},
    {MT_FIELD(params, green_inset), "green attenuation", INSET(0.25861925)},
    {MT_FIELD(params, green_rotation), "green rotation", ROTATION(-0.02108586)},
    {MT_FIELD(params, blue_inset), "blue attenuation", INSET(0.14641371)},
    {MT_FIELD(params, blue_rotation), "blue rotation", ROTATION(-0.06305724)},
    {MT_FIELD(params, master_outset_ratio), "master purity boost", NULL, {1}, {0, 2}, {0, 1}},
    {MT_FIELD(params, master_unrotation_ratio),
     "master reverse rotation",
     NULL,
     {0},
     {0, 2},
     {0, 1}},
    {MT_FIELD(params, red_outset), "red purity boost", INSET(0.2907764)},
    {MT_FIELD(params, red_unrotation), "red reverse rotation", ROTATION(0.03540329)},
    {MT_FIELD(params, green_outset), "green purity boost", INSET(0.2631554)},
    {MT_FIELD(params, green_unrotation), "green reverse rotation", ROTATION(-0.02108586)},
    {MT_FIELD(params, blue_outset), "blue purity boost", INSET(0.04581072)},
    {MT_FIELD(params, blue_unrotation), "blue reverse rotation", ROTATION(-0.06305724)},
    {MT_FIELD(params, completely_reverse_primaries), "reverse all", .flags = MT_PARAM_SWITCH},
    {0},
};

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
    curve_tabulate(p, d->curve);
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
        mt_primaries_moved(mt_matrix_primaries(base),
                           (mt_vector){{1 - p->red_inset, 1 - p->green_inset, 1 - p->blue_inset}},
                           (mt_vector){{p->red_rotation, p->green_rotation, p->blue_rotation}}));
}

static mt_matrix outset_to_xyz(mt_matrix base, const params *p)
{
    const double out = p->master_outset_ratio, back = p->master_unrotation_ratio;
    return mt_primaries_to_xyz(mt_primaries_moved(
        mt_matrix_primaries(base),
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

/* No release of darktable has written an earlier version, and it gives them the defaults. */
static void lift_v6(const mt_photo *photo G_GNUC_UNUSED, const void *old G_GNUC_UNUSED, void *next)
{
    g_autofree params *defaults = mt_params_new(&mt_module.info);
    *(params *)next = *defaults;
}

static const mt_legacy_step legacy_params[] = {{1}, {2}, {3}, {4}, {5}, {6, 0, lift_v6}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"agx", "AgX",
     "Fits the scene's light to the display, and lets bright colours fade to white as on film. "
     "It is a tone mapper: use it instead of sigmoid or filmic RGB.",
     7, sizeof(params), fields},
    .program = "agx.cl",
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
};
