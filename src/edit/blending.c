#include "edit/blending.h"

#include <string.h>

#include "edit/blending_legacy.h"
#include "edit/params.h"

typedef mt_blend_params params;

static const mt_choice mask_modes[] = {
    {"off", MT_MASK_OFF},
    {"uniform", MT_MASK_UNIFORM},
    {"drawn", MT_MASK_UNIFORM | MT_MASK_DRAWN},
    {"parametric", MT_MASK_UNIFORM | MT_MASK_PARAMETRIC},
    {"drawn_and_parametric", MT_MASK_UNIFORM | MT_MASK_DRAWN | MT_MASK_PARAMETRIC},
    {"raster", MT_MASK_UNIFORM | MT_MASK_RASTER},
    {0},
};

static const mt_choice spaces[] = {
    {"module", MT_BLEND_OWN_SPACE},    {"raw", MT_BLEND_RAW},         {"lab", MT_BLEND_LAB},
    {"rgb_display", MT_BLEND_DISPLAY}, {"rgb_scene", MT_BLEND_SCENE}, {0}};

static const mt_choice modes[] = {
    {"normal", MT_BLEND_NORMAL},
    {"bounded", MT_BLEND_BOUNDED},
    {"average", MT_BLEND_AVERAGE},
    {"difference", MT_BLEND_DIFFERENCE},
    {"old_difference", MT_BLEND_OLD_DIFFERENCE},
    {"lighten", MT_BLEND_LIGHTEN},
    {"add", MT_BLEND_ADD},
    {"screen", MT_BLEND_SCREEN},
    {"darken", MT_BLEND_DARKEN},
    {"subtract", MT_BLEND_SUBTRACT},
    {"subtract_inverse", MT_BLEND_SUBTRACT_INVERSE},
    {"multiply", MT_BLEND_MULTIPLY},
    {"divide", MT_BLEND_DIVIDE},
    {"divide_inverse", MT_BLEND_DIVIDE_INVERSE},
    {"geometric_mean", MT_BLEND_GEOMETRIC_MEAN},
    {"harmonic_mean", MT_BLEND_HARMONIC_MEAN},
    {"overlay", MT_BLEND_OVERLAY},
    {"softlight", MT_BLEND_SOFT_LIGHT},
    {"hardlight", MT_BLEND_HARD_LIGHT},
    {"vividlight", MT_BLEND_VIVID_LIGHT},
    {"linearlight", MT_BLEND_LINEAR_LIGHT},
    {"pinlight", MT_BLEND_PIN_LIGHT},
    {"lightness", MT_BLEND_LIGHTNESS},
    {"chromaticity", MT_BLEND_CHROMATICITY},
    {"hue", MT_BLEND_HUE},
    {"color", MT_BLEND_COLOUR},
    {"coloradjust", MT_BLEND_COLOUR_ADJUSTMENT},
    {"lab_lightness", MT_BLEND_LAB_LIGHTNESS},
    {"lab_color", MT_BLEND_LAB_COLOUR},
    {"lab_l", MT_BLEND_LAB_L},
    {"lab_a", MT_BLEND_LAB_A},
    {"lab_b", MT_BLEND_LAB_B},
    {"hsv_value", MT_BLEND_HSV_VALUE},
    {"hsv_color", MT_BLEND_HSV_COLOUR},
    {"rgb_r", MT_BLEND_RED},
    {"rgb_g", MT_BLEND_GREEN},
    {"rgb_b", MT_BLEND_BLUE},
    {0},
};

static const mt_choice reversals[] = {{"off", 0}, {"on", MT_BLEND_REVERSED}, {0}};

static const mt_choice guides[] = {{"input_before_blur", MT_GUIDE_INPUT_BEFORE_BLUR},
                                   {"output_before_blur", MT_GUIDE_OUTPUT_BEFORE_BLUR},
                                   {"input_after_blur", MT_GUIDE_INPUT_AFTER_BLUR},
                                   {"output_after_blur", MT_GUIDE_OUTPUT_AFTER_BLUR},
                                   {0}};

#define ANY_INT {G_MININT, G_MAXINT}

static const mt_param fields[] = {
    {MT_FIELD(params, mask_mode), "mask", .choices = mask_modes},
    {MT_FIELD(params, blend_cst), "colour space", .choices = spaces},
    {MT_FIELD(params, blend_mode), "mode", .initial = {MT_BLEND_NORMAL}, .choices = modes},
    {MT_FIELD(params, reverse), "swap input and output", .choices = reversals},
    {MT_FIELD(params, blend_parameter), "fulcrum", "EV", .range = {-18, 18}, .slider = {-3, 3}},
    {MT_FIELD(params, opacity), "opacity", "%", {100}, {0, 100}},
    {MT_FIELD(params, mask_combine), "combination: 1 inverted, 2 inclusive, 4 shapes inverted",
     .range = {0, 7}},
    {MT_FIELD(params, mask_id), "shape", .range = ANY_INT},
    {MT_FIELD(params, blendif), "channels in use, as bits", .range = {0, G_MAXUINT16}},
    {MT_FIELD(params, blendif_inverted), "inverted channels, as bits", .range = {0, G_MAXUINT16}},
    {MT_FIELD(params, feathering_radius), "feathering radius", "px", .range = {0, 250}},
    {MT_FIELD(params, feathering_guide), "feathering guide", .initial = {MT_GUIDE_INPUT_AFTER_BLUR},
     .choices = guides, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, blur_radius), "blurring radius", "px", .range = {-100, 100},
     .slider = {0, 100}},
    {MT_FIELD(params, contrast), "mask contrast", .range = {-1, 1}},
    {MT_FIELD(params, brightness), "mask opacity", .range = {-1, 1}},
    {MT_FIELD(params, details), "details threshold", .range = {-1, 1}},
    {MT_FIELD(params, feather_version), "softer feathering of RGB", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, reserved), .range = ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, blendif_parameters), "four corners of each channel", .range = {-1, 2},
     .slider = {0, 1}},
    {MT_FIELD(params, blendif_boost_factors), "boost of each channel", "EV", .range = {-20, 20},
     .slider = {0, 3}},
    {MT_FIELD(params, raster_mask_source), "module whose mask is reused"},
    {MT_FIELD(params, raster_mask_instance), "its instance", .range = ANY_INT},
    {MT_FIELD(params, raster_mask_id), .range = ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, raster_mask_invert), "invert the reused mask", .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_iop blending = {
    .info = {"blend", "blending", "Lays a module's output over its input, through a mask.", 14,
             sizeof(params), fields},
    .legacy_params = mt_blend_legacy_params,
};

const mt_module_info *mt_blend_info(void)
{
    return &blending.info;
}

/* Every version starts with a word that is zero for no blending. */
gboolean mt_item_blends(const mt_history_item *item)
{
    int first = 0;
    if (item->blend)
        memcpy(&first, g_bytes_get_data(item->blend, NULL),
               MIN(g_bytes_get_size(item->blend), sizeof first));
    return first != 0;
}

static mt_blend_space own_space(const mt_iop *iop, mt_blend_space for_rgb)
{
    if (iop->input == MT_INPUT_MOSAIC)
        return MT_BLEND_RAW;
    return iop->input == MT_INPUT_LAB ? MT_BLEND_LAB : for_rgb;
}

static void set_defaults(params *blend, const mt_iop *iop)
{
    enum {
        JZ = 8
    };
    g_autofree params *initial = mt_params_new(&blending.info);
    *blend = *initial;
    blend->blend_cst = own_space(iop, MT_BLEND_SCENE);
    mt_blend_open_channels(blend->blendif_parameters, MT_BLEND_CHANNELS);
    /* Jz and Cz of a usual picture lie below a hundredth. */
    for (int channel = JZ; channel < MT_BLEND_CHANNELS; channel++)
        if (channel % 4 < 2 && blend->blend_cst == MT_BLEND_SCENE)
            blend->blendif_boost_factors[channel] = log2f(0.01f);
}

static gboolean is_all_zero(GBytes *block)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(block, &size);
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size == 0;
}

gboolean mt_item_get_blend(const mt_history_item *item, const mt_iop *iop, mt_blend_params *blend,
                           GError **error)
{
    if (!item->blend || is_all_zero(item->blend)) {
        set_defaults(blend, iop);
        return TRUE;
    }
    g_autofree params *lifted =
        mt_params_lift(&blending, NULL, item->blend_version, item->blend, error);
    if (!lifted)
        return FALSE;
    *blend = *lifted;
    if (blend->blend_cst == MT_BLEND_OWN_SPACE)
        blend->blend_cst = own_space(
            iop, item->blend_version < MT_FIRST_BLEND_SPACES ? MT_BLEND_DISPLAY : MT_BLEND_SCENE);
    return TRUE;
}

mt_blend_params mt_item_peek_blend(const mt_history_item *item)
{
    params blend = {0};
    if (item->blend)
        mt_item_get_blend(item, &blending, &blend, NULL);
    return blend;
}

void mt_item_set_blend(mt_history_item *item, const mt_blend_params *blend)
{
    g_clear_pointer(&item->blend, g_bytes_unref);
    item->blend = g_bytes_new(blend, sizeof *blend);
    item->blend_version = blending.info.version;
}
