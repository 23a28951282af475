/* Bloom: its fields, defaults and presets. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, size), .label = "size", .unit = "%", .initial = {20}, .range = {-1, 1e4},
     .slider = {0, 100}},
    {MT_FIELD(params, threshold), .label = "threshold", .unit = "%", .initial = {90},
     .range = {-1e4, 1e4}, .slider = {0, 100}},
    {MT_FIELD(params, strength), .label = "strength", .unit = "%", .initial = {25},
     .range = {-1e3, 1e4}, .slider = {0, 100}},
    {0},
};

static const mt_preset presets[] = {
    {"faint glow", MT_VALUES({"size", "8"}, {"threshold", "95"}, {"strength", "5"})},
    {0},
};

const mt_description description = {
    .info.name = "bloom",
    .info.label = "bloom",
    .info.purpose = "Lets the bright parts of the picture glow into their surroundings.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.presets = presets,
};
