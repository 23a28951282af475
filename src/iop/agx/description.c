/* AgX: its fields, defaults and panel. */
#include "params.h"

static const mt_choice bases[] = {
    {"export_profile", EXPORT_PROFILE},
    {"work_profile", WORK_PROFILE, .label = "working profile"},
    {"rec2020", REC2020, .label = "Rec2020"},
    {"display_p3", 3, .label = "Display P3"},
    {"adobe_rgb", 4, .label = "Adobe RGB"},
    {"srgb", 5, .label = "sRGB"},
    {0},
};

#define INSET(value) .initial = {value}, .range = {0, 0.99}, .slider = {0, 0.5}, MT_IN_PERCENT
#define ROTATION(value) \
    MT_RADIANS_IN_DEGREES, .initial = {value}, .range = {-0.5236, 0.5236}, .slider = {-0.2, 0.2}

/* The default primaries imitate Blender's. */
static const mt_param fields[] = {
    {MT_FIELD(params, look_lift), .label = "lift", .range = {-1, 1}, .slider = {-0.5, 0.5}},
    {MT_FIELD(params, look_slope), .label = "slope", .initial = {1}, .range = {0, 10},
     .slider = {0, 2}},
    {MT_FIELD(params, look_brightness), .label = "brightness", .initial = {1}, .range = {0, 100},
     .slider = {0, 2}},
    {MT_FIELD(params, look_saturation), .label = "saturation", .initial = {1}, .range = {0, 10},
     .slider = {0, 2}, MT_IN_PERCENT},
    {MT_FIELD(params, look_original_hue_mix_ratio), .label = "preserve hue", .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, range_black_relative_ev), .label = "black relative exposure", .unit = "EV",
     .initial = {-10}, .range = {-20, -0.1}, .slider = {-14, -3}},
    {MT_FIELD(params, range_white_relative_ev), .label = "white relative exposure", .unit = "EV",
     .initial = {6.5}, .range = {0.1, 20}, .slider = {1, 10}},
    {MT_FIELD(params, dynamic_range_scaling), .label = "dynamic range scaling", .initial = {0.1},
     .range = {-0.5, 2}, .flags = MT_PARAM_NO_EFFECT, MT_IN_PERCENT},
    {MT_FIELD(params, curve_pivot_x), .label = "pivot within the range", .initial = {10 / 16.5},
     .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, curve_pivot_y_linear_output), .label = "pivot target output",
     .initial = {0.18}, .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, curve_contrast_around_pivot), .label = "contrast", .initial = {2.8},
     .range = {0.1, 10}, .slider = {0.1, 5}},
    {MT_FIELD(params, curve_linear_ratio_below_pivot), .label = "toe start", .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, curve_linear_ratio_above_pivot), .label = "shoulder start", .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, curve_toe_power), .label = "toe power", .initial = {1.55}, .range = {0, 10},
     .slider = {1, 5}},
    {MT_FIELD(params, curve_shoulder_power), .label = "shoulder power", .initial = {1.55},
     .range = {0, 10}, .slider = {1, 5}},
    {MT_FIELD(params, curve_gamma), .label = "curve y gamma", .initial = {2.2},
     .range = {0.01, 100}, .slider = {1, 5}},
    {MT_FIELD(params, auto_gamma), .label = "keep the pivot on the diagonal",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, curve_target_display_black_ratio), .label = "target black",
     .range = {0, 0.15}, .slider = {0, 0.025}, MT_IN_PERCENT},
    {MT_FIELD(params, curve_target_display_white_ratio), .label = "target white", .initial = {1},
     .range = {0.2, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, base_primaries), .label = "base primaries", .initial = {REC2020},
     .choices = bases},
    {MT_FIELD(params, disable_primaries_adjustments), .label = "disable adjustments",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, red_inset), .label = "red attenuation", INSET(0.29462451)},
    {MT_FIELD(params, red_rotation), .label = "red rotation", ROTATION(0.03540329)},
    {MT_FIELD(params, green_inset), .label = "green attenuation", INSET(0.25861925)},
    {MT_FIELD(params, green_rotation), .label = "green rotation", ROTATION(-0.02108586)},
    {MT_FIELD(params, blue_inset), .label = "blue attenuation", INSET(0.14641371)},
    {MT_FIELD(params, blue_rotation), .label = "blue rotation", ROTATION(-0.06305724)},
    {MT_FIELD(params, master_outset_ratio), .label = "master purity boost", .initial = {1},
     .range = {0, 2}, .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, master_unrotation_ratio), .label = "master reverse rotation", .range = {0, 2},
     .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, red_outset), .label = "red purity boost", INSET(0.2907764)},
    {MT_FIELD(params, red_unrotation), .label = "red reverse rotation", ROTATION(0.03540329)},
    {MT_FIELD(params, green_outset), .label = "green purity boost", INSET(0.2631554)},
    {MT_FIELD(params, green_unrotation), .label = "green reverse rotation", ROTATION(-0.02108586)},
    {MT_FIELD(params, blue_outset), .label = "blue purity boost", INSET(0.04581072)},
    {MT_FIELD(params, blue_unrotation), .label = "blue reverse rotation", ROTATION(-0.06305724)},
    {MT_FIELD(params, completely_reverse_primaries), .label = "reverse all",
     .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_RESPONSE},
    {.field = "range_white_relative_ev"},
    {.field = "range_black_relative_ev"},
    {.field = "dynamic_range_scaling"},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("levels")},
    {.field = "curve_pivot_x"},
    {.field = "curve_pivot_y_linear_output"},
    {.field = "curve_contrast_around_pivot"},
    {.field = "curve_shoulder_power"},
    {.field = "curve_toe_power"},
    {.kind = MT_CONTROL_FOLD, .title = "look"},
    {.field = "look_slope"},
    {.field = "look_lift"},
    {.field = "look_brightness"},
    {.field = "look_saturation"},
    {.field = "look_original_hue_mix_ratio"},
    {.kind = MT_CONTROL_FOLD, .title = "curve"},
    {.field = "curve_linear_ratio_above_pivot"},
    {.field = "curve_target_display_white_ratio"},
    {.field = "curve_linear_ratio_below_pivot"},
    {.field = "curve_target_display_black_ratio"},
    {.field = "auto_gamma"},
    {.field = "curve_gamma", .when = {"auto_gamma", MT_LIST("off")}},
    {.kind = MT_CONTROL_FOLD, .title = "primaries"},
    {.field = "disable_primaries_adjustments"},
    {.field = "base_primaries", .when = {"disable_primaries_adjustments", MT_LIST("off")}},
    {.field = "completely_reverse_primaries",
     .when = {"disable_primaries_adjustments", MT_LIST("off")}},
    {.kind = MT_CONTROL_FOLD,
     .title = "before tone mapping",
     .when = {"disable_primaries_adjustments", MT_LIST("off")}},
    {.field = "red_inset"},
    {.field = "red_rotation"},
    {.field = "green_inset"},
    {.field = "green_rotation"},
    {.field = "blue_inset"},
    {.field = "blue_rotation"},
    {.kind = MT_CONTROL_FOLD,
     .title = "after tone mapping",
     .when = {"disable_primaries_adjustments", MT_LIST("off")},
     .and_when = {"completely_reverse_primaries", MT_LIST("off")}},
    {.field = "master_outset_ratio"},
    {.field = "master_unrotation_ratio"},
    {.field = "red_outset"},
    {.field = "red_unrotation"},
    {.field = "green_outset"},
    {.field = "green_unrotation"},
    {.field = "blue_outset"},
    {.field = "blue_unrotation"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "soft", .values = MT_VALUES({"curve_contrast_around_pivot", "2.3"})},
    {.name = "punchy",
     .values = MT_VALUES({"curve_contrast_around_pivot", "3.2"}, {"look_saturation", "1.15"},
                         {"look_original_hue_mix_ratio", "0.4"})},
    {0},
};

/* ---- Old versions ---- */

/* No release of darktable has written an earlier version, and it gives them the defaults. */
static void lift_v6(const mt_photo *photo G_GNUC_UNUSED, const void *old G_GNUC_UNUSED, void *next)
{
    g_autofree params *defaults = mt_params_new(&description.info);
    *(params *)next = *defaults;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1},
    {.version = 2},
    {.version = 3},
    {.version = 4},
    {.version = 5},
    {.version = 6, .lift = lift_v6},
    {0},
};

const mt_description description = {
    .info.name = "agx",
    .info.label = "AgX",
    .info.purpose = "Fits the scene's light to the display, and lets bright colours fade to white "
                    "as on film. It is a tone mapper: use it instead of sigmoid or filmic RGB.",
    .info.version = 7,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_TONE_MAPPER,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .info.follow_up = follow_up,
    .legacy_params = legacy_params,
};
