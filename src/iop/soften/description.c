/* Soften: its fields, defaults and presets. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, size), .label = "size", .unit = "%", .initial = {50}, .range = {-1, 1e4},
     .slider = {0, 100}},
    {MT_FIELD(params, saturation), .label = "saturation", .unit = "%", .initial = {100},
     .range = {-1e4, 1e4}, .slider = {0, 100}},
    {MT_FIELD(params, brightness), .label = "brightness", .unit = "EV", .initial = {0.33},
     .range = {-20, 20}, .slider = {-2, 2}},
    {MT_FIELD(params, amount), .label = "mix", .unit = "%", .initial = {50}, .range = {-1e3, 1e3},
     .slider = {0, 100}},
    {0},
};

static const mt_preset presets[] = {
    {"gentle", MT_VALUES({"size", "30"}, {"brightness", "0.15"}, {"amount", "20"})},
    {0},
};

const mt_description description = {
    .info.name = "soften",
    .info.label = "soften",
    .info.purpose = "Mixes the picture with a brighter, blurred copy, for the dreamy look known as "
                    "the Orton effect.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.presets = presets,
};
