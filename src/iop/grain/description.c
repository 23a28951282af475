/* Grain: its fields, defaults and presets. */
#include "metol/tools.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, channel), .initial = {2}, .range = {0, 3},
     .flags = MT_PARAM_NO_EFFECT | MT_PARAM_UNCHECKED},
    {MT_FIELD(params, scale), .label = "coarseness", .initial = {1600 / 213.2}, .range = {-12, 1e4},
     .slider = {20 / 213.2, 6400 / 213.2}, .shown_factor = 213.2, .shown_unit = "ISO"},
    {MT_FIELD(params, strength), .label = "strength", .unit = "%", .initial = {25},
     .range = {-1e4, 1e4}, .slider = {0, 100}},
    {MT_FIELD(params, midtones_bias), .label = "mid-tones bias", .unit = "%", .initial = {100},
     .range = {-50, 150}, .slider = {0, 100}},
    {0},
};

static const mt_preset presets[] = {
    {"fine film", MT_VALUES({"scale", "1"}, {"strength", "15"})},
    {"pushed film", MT_VALUES({"scale", "20"}, {"strength", "50"})},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"grain", "%", MT_GROUP_EFFECT, 20, {0, 100}, "strength", 1, .is_strength = TRUE},
    {0},
};

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, midtones_bias)},
    {0},
};

const mt_description description = {
    .info.name = "grain",
    .info.label = "grain",
    .info.purpose = "Adds the grain of film to the lightness. Its size follows the picture's, and "
                    "the name of the photo's file sets its pattern.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.presets = presets,
    .info.quick_sliders = quick_sliders,
    .legacy_params = legacy_params,
};
