/* Sigmoid: its fields, defaults and panel. */
#include "params.h"

static const mt_choice methods[] = {
    {"per_channel", PER_CHANNEL},
    {"rgb_ratio", RGB_RATIO, .label = "RGB ratio"},
    {0},
};
static const mt_choice bases[] = {
    {"work_profile", 0, .label = "working profile"},
    {"rec2020", 1, .label = "Rec2020"},
    {"display_p3", 2, .label = "Display P3"},
    {"adobe_rgb", 3, .label = "Adobe RGB"},
    {"srgb", 4, .label = "sRGB"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, middle_grey_contrast), .label = "contrast", .initial = {1.5},
     .range = {0.1, 10}, .slider = {0.7, 3}},
    {MT_FIELD(params, contrast_skewness), .label = "skew", .range = {-1, 1}},
    {MT_FIELD(params, display_white_target), .label = "target white", .unit = "%", .initial = {100},
     .range = {20, 1600}, .slider = {50, 100}},
    {MT_FIELD(params, display_black_target), .label = "target black", .unit = "%",
     .initial = {0.0152}, .range = {0, 15}, .slider = {0, 1}},
    {MT_FIELD(params, color_processing), .label = "colour processing", .choices = methods},
    {MT_FIELD(params, hue_preservation), .label = "preserve hue", .unit = "%", .initial = {100},
     .range = {0, 100}},
    {MT_FIELD(params, red_inset), .label = "red attenuation", .range = {0, 0.99},
     .slider = {0, 0.5}, MT_IN_PERCENT},
    {MT_FIELD(params, red_rotation), .label = "red rotation", .range = {-0.4, 0.4},
     MT_RADIANS_IN_DEGREES},
    {MT_FIELD(params, green_inset), .label = "green attenuation", .range = {0, 0.99},
     .slider = {0, 0.5}, MT_IN_PERCENT},
    {MT_FIELD(params, green_rotation), .label = "green rotation", .range = {-0.4, 0.4},
     MT_RADIANS_IN_DEGREES},
    {MT_FIELD(params, blue_inset), .label = "blue attenuation", .range = {0, 0.99},
     .slider = {0, 0.5}, MT_IN_PERCENT},
    {MT_FIELD(params, blue_rotation), .label = "blue rotation", .range = {-0.4, 0.4},
     MT_RADIANS_IN_DEGREES},
    {MT_FIELD(params, purity), .label = "recover purity", .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, base_primaries), .label = "base primaries", .choices = bases},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_RESPONSE},
    {.field = "middle_grey_contrast"},
    {.field = "contrast_skewness"},
    {.field = "color_processing"},
    {.field = "hue_preservation", .when = {"color_processing", MT_LIST("per_channel")}},

    {.kind = MT_CONTROL_FOLD,
     .title = "primaries",
     .when = {"color_processing", MT_LIST("per_channel")}},
    {.field = "base_primaries"},
    {.field = "red_inset"},
    {.field = "red_rotation"},
    {.field = "green_inset"},
    {.field = "green_rotation"},
    {.field = "blue_inset"},
    {.field = "blue_rotation"},
    {.field = "purity"},
    {.kind = MT_CONTROL_FOLD, .title = "display luminance"},
    {.field = "display_black_target"},
    {.field = "display_white_target"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "soft", .values = MT_VALUES({"middle_grey_contrast", "1.25"})},
    {.name = "punchy",
     .values = MT_VALUES({"middle_grey_contrast", "1.85"}, {"hue_preservation", "60"})},
    {.name = "smooth colours",
     .values = MT_VALUES({"contrast_skewness", "-0.2"}, {"hue_preservation", "0"},
                         {"red_inset", "0.1"}, {"green_inset", "0.1"}, {"blue_inset", "0.15"},
                         {"red_rotation", "0.035"}, {"green_rotation", "-0.017"},
                         {"blue_rotation", "-0.052"}, {"base_primaries", "rec2020"})},
    {0},
};

/* Each version has added fields that do nothing at zero. */
static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, red_inset)},
    {.version = 2, .size = offsetof(params, base_primaries)},
    {0},
};

const mt_description description = {
    .info.name = "sigmoid",
    .info.label = "sigmoid",
    .info.purpose = "Fits the scene's light to the display with a smooth S-curve. It is the "
                    "default tone mapper, and needs little but the exposure to be right.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_TONE_MAPPER,
    .info.layout = layout,
    .info.presets = presets,
    .legacy_params = legacy_params,
};
