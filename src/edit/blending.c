#include "edit/blending.h"

#include <string.h>

#include "edit/blending_legacy.h"
#include "edit/params.h"

typedef mt_blend_params params;

static const mt_choice mask_modes[] = {
    {"off", MT_MASK_OFF},
    {"uniform", MT_MASK_UNIFORM, .label = "uniformly"},
    {"drawn", MT_MASK_UNIFORM | MT_MASK_DRAWN},
    {"parametric", MT_MASK_UNIFORM | MT_MASK_PARAMETRIC},
    {"drawn_and_parametric", MT_MASK_UNIFORM | MT_MASK_DRAWN | MT_MASK_PARAMETRIC},
    {"raster", MT_MASK_UNIFORM | MT_MASK_RASTER},
    {0},
};

static const mt_choice spaces[] = {
    {"module", MT_BLEND_OWN_SPACE},
    {"raw", MT_BLEND_RAW},
    {"lab", MT_BLEND_LAB, .label = "Lab"},
    {"rgb_display", MT_BLEND_DISPLAY, .label = "RGB display"},
    {"rgb_scene", MT_BLEND_SCENE, .label = "RGB scene"},
    {0},
};

static const mt_choice modes[] = {
    {"normal", MT_BLEND_NORMAL},
    {"bounded", MT_BLEND_BOUNDED, .label = "normal bounded"},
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
    {"softlight", MT_BLEND_SOFT_LIGHT, .label = "soft light"},
    {"hardlight", MT_BLEND_HARD_LIGHT, .label = "hard light"},
    {"vividlight", MT_BLEND_VIVID_LIGHT, .label = "vivid light"},
    {"linearlight", MT_BLEND_LINEAR_LIGHT, .label = "linear light"},
    {"pinlight", MT_BLEND_PIN_LIGHT, .label = "pin light"},
    {"lightness", MT_BLEND_LIGHTNESS},
    {"chromaticity", MT_BLEND_CHROMATICITY},
    {"hue", MT_BLEND_HUE},
    {"color", MT_BLEND_COLOUR, .label = "colour"},
    {"coloradjust", MT_BLEND_COLOUR_ADJUSTMENT, .label = "colour adjustment"},
    {"lab_lightness", MT_BLEND_LAB_LIGHTNESS, .label = "Lab lightness"},
    {"lab_color", MT_BLEND_LAB_COLOUR, .label = "Lab colour"},
    {"lab_l", MT_BLEND_LAB_L, .label = "Lab L"},
    {"lab_a", MT_BLEND_LAB_A, .label = "Lab a"},
    {"lab_b", MT_BLEND_LAB_B, .label = "Lab b"},
    {"hsv_value", MT_BLEND_HSV_VALUE, .label = "HSV value"},
    {"hsv_color", MT_BLEND_HSV_COLOUR, .label = "HSV colour"},
    {"rgb_r", MT_BLEND_RED, .label = "RGB red"},
    {"rgb_g", MT_BLEND_GREEN, .label = "RGB green"},
    {"rgb_b", MT_BLEND_BLUE, .label = "RGB blue"},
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
    {MT_FIELD(params, mask_mode), .label = "mask", .choices = mask_modes},
    {MT_FIELD(params, blend_cst), .label = "colour space", .choices = spaces},
    {MT_FIELD(params, blend_mode), .label = "blend mode", .initial = {MT_BLEND_NORMAL},
     .choices = modes},
    {MT_FIELD(params, reverse), .label = "swap input and output", .choices = reversals},
    {MT_FIELD(params, blend_parameter), .label = "fulcrum", .unit = "EV", .range = {-18, 18},
     .slider = {-3, 3}},
    {MT_FIELD(params, opacity), .label = "opacity", .unit = "%", .initial = {100},
     .range = {0, 100}},
    {MT_FIELD(params, mask_combine),
     .label = "combination: 1 inverted, 2 inclusive, 4 shapes inverted", .range = {0, 7}},
    {MT_FIELD(params, mask_id), .label = "shape", .range = ANY_INT},
    {MT_FIELD(params, blendif), .label = "channels in use, as bits", .range = {0, G_MAXUINT16}},
    {MT_FIELD(params, blendif_inverted), .label = "inverted channels, as bits",
     .range = {0, G_MAXUINT16}},
    {MT_FIELD(params, feathering_radius), .label = "feathering radius", .unit = "px",
     .range = {0, 250}},
    {MT_FIELD(params, feathering_guide), .label = "guide", .initial = {MT_GUIDE_INPUT_AFTER_BLUR},
     .choices = guides, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, blur_radius), .label = "blurring radius", .unit = "px", .range = {-100, 100},
     .slider = {0, 100}},
    {MT_FIELD(params, contrast), .label = "mask contrast", .range = {-1, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, brightness), .label = "mask opacity", .range = {-1, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, details), .label = "details threshold", .range = {-1, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, feather_version), .label = "softer feathering of RGB", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, reserved), .range = ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, blendif_parameters), .label = "four corners of each channel",
     .range = {-1, 2}, .slider = {0, 1}},
    {MT_FIELD(params, blendif_boost_factors), .label = "boost of each channel", .unit = "EV",
     .range = {-20, 20}, .slider = {0, 3}},
    {MT_FIELD(params, raster_mask_source), .label = "module whose mask is reused"},
    {MT_FIELD(params, raster_mask_instance), .label = "its instance", .range = ANY_INT},
    {MT_FIELD(params, raster_mask_id), .range = ANY_INT, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, raster_mask_invert), .label = "invert the reused mask",
     .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.field = "mask_mode"},
    {.kind = MT_CONTROL_SHAPES},
    {.kind = MT_CONTROL_RANGES,
     .when = {"mask_mode", MT_LIST("parametric", "drawn_and_parametric")}},
    {.field = "raster_mask_source", .when = {"mask_mode", MT_LIST("raster")}},
    {.field = "raster_mask_instance", .when = {"mask_mode", MT_LIST("raster")}},
    {.field = "raster_mask_invert", .when = {"mask_mode", MT_LIST("raster")}},
    {.field = "opacity",
     .when = {"mask_mode",
              MT_LIST("uniform", "drawn", "parametric", "drawn_and_parametric", "raster")}},
    {.field = "blend_mode",
     .when = {"mask_mode",
              MT_LIST("uniform", "drawn", "parametric", "drawn_and_parametric", "raster")}},

    {.kind = MT_CONTROL_FOLD,
     .title = "refine the mask",
     .when = {"mask_mode", MT_LIST("drawn", "parametric", "drawn_and_parametric", "raster")}},
    {.field = "details"},
    {.field = "feathering_radius"},
    {.field = "feathering_guide"},
    {.field = "blur_radius"},
    {.field = "brightness"},
    {.field = "contrast"},

    {.kind = MT_CONTROL_FOLD,
     .title = "blending",
     .when = {"mask_mode",
              MT_LIST("uniform", "drawn", "parametric", "drawn_and_parametric", "raster")}},
    {.field = "blend_cst"},
    {.field = "reverse"},
    {.field = "blend_parameter",
     .when = {"blend_cst", MT_LIST("rgb_scene")},
     .and_when = {"blend_mode", MT_LIST("add", "subtract", "subtract_inverse", "multiply", "divide",
                                        "divide_inverse", "rgb_r", "rgb_g", "rgb_b")}},

    {.kind = MT_CONTROL_HIDDEN,
     .fields = MT_LIST("mask_combine", "mask_id", "blendif", "blendif_inverted",
                       "blendif_parameters", "blendif_boost_factors", "feather_version")},
    {0},
};

/* Leaves every channel's range open. Jz and Cz of a usual picture lie below a hundredth. */
static void reset_ranges(params *blend)
{
    enum {
        JZ = 8
    };
    blend->blendif = blend->blendif_inverted = 0;
    mt_blend_open_channels(blend->blendif_parameters, MT_BLEND_CHANNELS);
    for (int channel = 0; channel < MT_BLEND_CHANNELS; channel++) {
        const gboolean is_small =
            channel >= JZ && channel % 4 < 2 && blend->blend_cst == MT_BLEND_SCENE;
        blend->blendif_boost_factors[channel] = is_small ? log2f(0.01f) : 0;
    }
}

/* The ranges of one colour space mean nothing in another. */
static void follow_up(void *blend, const void *before)
{
    if (((params *)blend)->blend_cst != ((const params *)before)->blend_cst)
        reset_ranges(blend);
}

static const mt_iop blending = {
    .info.name = "blend",
    .info.label = "blending",
    .info.purpose = "Lays a module's output over its input, through a mask.",
    .info.version = 14,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.layout = layout,
    .info.follow_up = follow_up,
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
    g_autofree params *initial = mt_params_new(&blending.info);
    *blend = *initial;
    blend->blend_cst = own_space(iop, MT_BLEND_SCENE);
    reset_ranges(blend);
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
    /* darktable cannot read a version before the first, and then does not blend. */
    if (!item->blend || item->blend_version < 1 || is_all_zero(item->blend)) {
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
