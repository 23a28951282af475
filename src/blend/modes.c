#include "modes.h"

typedef struct {
    mt_blend_mode mode;
    int formula;
} pairing;

/* Raw, Lab and display RGB have these, with a bounded result. */
static const pairing bounded_modes[] = {
    {MT_BLEND_BOUNDED, BLEND_NORMAL},
    {MT_BLEND_LIGHTEN, BLEND_LIGHTEN},
    {MT_BLEND_DARKEN, BLEND_DARKEN},
    {MT_BLEND_MULTIPLY, BLEND_MULTIPLY},
    {MT_BLEND_AVERAGE, BLEND_AVERAGE},
    {MT_BLEND_ADD, BLEND_ADD},
    {MT_BLEND_SUBTRACT, BLEND_LINEAR_BURN},
    {MT_BLEND_OLD_DIFFERENCE, BLEND_DIFFERENCE},
    {MT_BLEND_DIFFERENCE, BLEND_DIFFERENCE},
    {MT_BLEND_SCREEN, BLEND_SCREEN},
    {MT_BLEND_OVERLAY, BLEND_OVERLAY},
    {MT_BLEND_SOFT_LIGHT, BLEND_SOFT_LIGHT},
    {MT_BLEND_HARD_LIGHT, BLEND_HARD_LIGHT},
    {MT_BLEND_VIVID_LIGHT, BLEND_VIVID_LIGHT},
    {MT_BLEND_LINEAR_LIGHT, BLEND_LINEAR_LIGHT},
    {MT_BLEND_PIN_LIGHT, BLEND_PIN_LIGHT},
    {0},
};

static const pairing scene_modes[] = {
    {MT_BLEND_MULTIPLY, BLEND_MULTIPLY},
    {MT_BLEND_AVERAGE, BLEND_AVERAGE},
    {MT_BLEND_ADD, BLEND_ADD},
    {MT_BLEND_SUBTRACT, BLEND_SUBTRACT},
    {MT_BLEND_SUBTRACT_INVERSE, BLEND_SUBTRACT_INVERSE},
    {MT_BLEND_OLD_DIFFERENCE, BLEND_DIFFERENCE},
    {MT_BLEND_DIFFERENCE, BLEND_DIFFERENCE},
    {MT_BLEND_DIVIDE, BLEND_DIVIDE},
    {MT_BLEND_DIVIDE_INVERSE, BLEND_DIVIDE_INVERSE},
    {MT_BLEND_GEOMETRIC_MEAN, BLEND_GEOMETRIC_MEAN},
    {MT_BLEND_HARMONIC_MEAN, BLEND_HARMONIC_MEAN},
    {0},
};

/* Whether the list has the mode. If so, every channel gets its formula. */
static gboolean take_formula(mode_plan *plan, const pairing *list, mt_blend_mode mode)
{
    while (list->mode && list->mode != mode)
        list++;
    for (int c = 0; c < 3; c++)
        plan->channels[c].formula = list->formula;
    return list->mode != 0;
}

/* `channels` has a bit for each that is blended. */
static void keep_others(mode_plan *plan, int channels)
{
    for (int c = 0; c < 3; c++)
        plan->channels[c].strength = (float)(channels >> c & 1);
}

static void bound(mode_plan *plan, gboolean is_lab)
{
    for (int c = 0; c < 3; c++) {
        blend_channel_args *args = &plan->channels[c];
        args->unit = !is_lab ? 1.0f : c == 0 ? 100.0f : 128.0f;
        args->inverse_unit = 1 / args->unit;
        args->zero = args->low = is_lab && c > 0 ? -1 : 0;
        args->high = 1;
        if (args->formula >= BLEND_SCREEN || (is_lab && args->formula == BLEND_DIFFERENCE)) {
            args->layer_low = args->low;
            args->layer_high = args->high;
        }
    }
    plan->keeps_unmasked = FALSE;
}

static void use_cylinder(mode_plan *plan, mode_method method, mt_blend_mode mode)
{
    const gboolean both = mode == MT_BLEND_COLOUR || mode == MT_BLEND_COLOUR_ADJUSTMENT;
    plan->method = method;
    plan->shares = (blend_shares){
        (float)(both || mode == MT_BLEND_HUE),
        (float)(both || mode == MT_BLEND_CHROMATICITY || mode == MT_BLEND_HSV_COLOUR),
        (float)(mode == MT_BLEND_LIGHTNESS || mode == MT_BLEND_HSV_VALUE),
        (float)(mode == MT_BLEND_COLOUR_ADJUSTMENT)};
    plan->keeps_unmasked = method == BY_HSV || method == BY_NORMS;
}

static gboolean is_cylindrical(mt_blend_mode mode)
{
    return (mode >= MT_BLEND_LIGHTNESS && mode <= MT_BLEND_COLOUR) ||
           mode == MT_BLEND_COLOUR_ADJUSTMENT;
}

static gboolean is_one_primary(mt_blend_mode mode)
{
    return mode >= MT_BLEND_RED && mode <= MT_BLEND_BLUE;
}

static void plan_lab_colours(mode_plan *plan, mt_blend_mode mode)
{
    const int formula = plan->channels[0].formula;
    if (mode == MT_BLEND_SUBTRACT)
        plan->channels[1].formula = plan->channels[2].formula = BLEND_ADD;
    else if (formula == BLEND_LIGHTEN || formula == BLEND_DARKEN)
        plan->following = (blend_following){0.5f, .by_change = 1};
    else if (formula == BLEND_MULTIPLY || formula == BLEND_SCREEN)
        plan->following = (blend_following){formula == BLEND_SCREEN ? 0.5f : 1, .by_mask = 1};
    else if (formula == BLEND_PIN_LIGHT)
        keep_others(plan, 1);
    else if (formula >= BLEND_OVERLAY)
        plan->following = (blend_following){1, .by_square = 1};
    if (plan->following.gain > 0)
        plan->method = BY_LIGHTNESS;
    if (mode == MT_BLEND_DIFFERENCE)
        plan->method = BY_LAB_DIFFERENCE;
}

static void plan_lab(mode_plan *plan, mt_blend_mode mode)
{
    if (take_formula(plan, bounded_modes, mode)) {
        bound(plan, TRUE);
        plan_lab_colours(plan, mode);
    } else if (mode == MT_BLEND_LIGHTNESS) {
        bound(plan, TRUE);
        keep_others(plan, 1);
    } else if (is_cylindrical(mode)) {
        use_cylinder(plan, BY_LCH, mode);
    } else if (mode >= MT_BLEND_LAB_L && mode <= MT_BLEND_LAB_B) {
        keep_others(plan, 1 << (mode - MT_BLEND_LAB_L));
    } else if (mode == MT_BLEND_LAB_LIGHTNESS || mode == MT_BLEND_LAB_COLOUR) {
        keep_others(plan, mode == MT_BLEND_LAB_COLOUR ? 6 : 1);
    }
}

static void plan_display(mode_plan *plan, mt_blend_mode mode)
{
    if (take_formula(plan, bounded_modes, mode))
        bound(plan, FALSE);
    else if (is_cylindrical(mode))
        use_cylinder(plan, BY_HSL, mode);
    else if (mode == MT_BLEND_HSV_VALUE || mode == MT_BLEND_HSV_COLOUR)
        use_cylinder(plan, BY_HSV, mode);
    else if (is_one_primary(mode))
        keep_others(plan, 1 << (mode - MT_BLEND_RED));
}

static void plan_scene(mode_plan *plan, mt_blend_mode mode, float fulcrum)
{
    if (mode == MT_BLEND_LIGHTNESS || mode == MT_BLEND_CHROMATICITY)
        use_cylinder(plan, BY_NORMS, mode);
    else if (is_one_primary(mode))
        keep_others(plan, 1 << (mode - MT_BLEND_RED));
    else if (!take_formula(plan, scene_modes, mode))
        return;
    for (int c = 0; c < 3; c++)
        plan->channels[c].fulcrum = fulcrum;
}

mode_plan mode_plan_of(const mt_blend_params *p)
{
    const blend_channel_args normal = {BLEND_NORMAL, 1,           1,          -G_MAXFLOAT,
                                       G_MAXFLOAT,   -G_MAXFLOAT, G_MAXFLOAT, .fulcrum = 1,
                                       .strength = 1};
    mode_plan plan = {BY_CHANNELS, {normal, normal, normal}, .keeps_unmasked = TRUE};
    if (p->blend_cst == MT_BLEND_LAB)
        plan_lab(&plan, p->blend_mode);
    else if (p->blend_cst == MT_BLEND_DISPLAY)
        plan_display(&plan, p->blend_mode);
    else if (p->blend_cst == MT_BLEND_SCENE)
        plan_scene(&plan, p->blend_mode, exp2f(p->blend_parameter));
    else if (take_formula(&plan, bounded_modes, p->blend_mode))
        bound(&plan, FALSE);
    return plan;
}

static void blend_on_cpu(mt_io io, blend_channel_args args)
{
    MT_UNROLL
    for (int formula = 0; formula < BLEND_FORMULAS; formula++)
        if (formula == args.formula)
            MT_FOR_EACH_PIXEL (io.out.rect, x, y)
                blend_channel_by(formula, io, &args, x, y);
}

static void blend_channels(mt_tile *tile, mt_target target, const mode_plan *plan, mt_io io,
                           int count)
{
    for (int c = 0; c < count; c++) {
        const mt_io one = {mt_image_planes(io.in, c, 1), mt_image_planes(io.out, c, 1), io.aux};
        if (target == MT_ON_DEVICE)
            MT_RUN(MT_ON_DEVICE, tile, blend_channel, &plan->channels[c], io.out.rect, one);
        else
            blend_on_cpu(one, plan->channels[c]);
    }
}

void mode_apply(mt_tile *tile, mt_target target, const mode_plan *plan, mt_io io)
{
    const mt_rect area = io.out.rect;
    switch (plan->method) {
    case BY_CHANNELS:
        blend_channels(tile, target, plan, io, io.out.layout.planes);
        break;
    case BY_LIGHTNESS:
        blend_channels(tile, target, plan, io, 1);
        MT_RUN(target, tile, blend_follow_lightness, &plan->following, area, io);
        break;
    case BY_LAB_DIFFERENCE:
        MT_RUN(target, tile, blend_lab_difference, &plan->shares, area, io);
        break;
    case BY_LCH:
        MT_RUN(target, tile, blend_lch, &plan->shares, area, io);
        break;
    case BY_HSL:
        MT_RUN(target, tile, blend_hsl, &plan->shares, area, io);
        break;
    case BY_HSV:
        MT_RUN(target, tile, blend_hsv, &plan->shares, area, io);
        break;
    case BY_NORMS:
        MT_RUN(target, tile, blend_norms, &plan->shares, area, io);
        break;
    }
}
