/* Graduated density: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, density), .label = "density", .unit = "EV", .initial = {1}, .range = {-8, 8},
     .slider = {-4, 4}},
    {MT_FIELD(params, hardness), .label = "hardness", .unit = "%", .range = {0, 100}},
    {MT_FIELD(params, rotation), .label = "rotation", .unit = "°", .range = {-180, 180}},
    {MT_FIELD(params, offset), .label = "position", .unit = "%", .initial = {50},
     .range = {-1000, 1000}, .slider = {0, 100}},
    {MT_FIELD(params, hue), .label = "hue", .range = {0, 1}, MT_TURNS_IN_DEGREES,
     .flags = MT_PARAM_HSL_HUE},
    {MT_FIELD(params, saturation), .label = "saturation", .range = {0, 1}, MT_IN_PERCENT},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_HANDLES}, {.field = "density"},
    {.field = "hardness"},        {.field = "rotation"},
    {.field = "offset"},          {.field = "hue"},
    {.field = "saturation"},      {0},
};

static const mt_preset presets[] = {
    {.name = "2 stops, soft", .values = MT_VALUES({"density", "2"})},
    {.name = "2 stops, hard", .values = MT_VALUES({"density", "2"}, {"hardness", "75"})},
    {.name = "3 stops, soft", .values = MT_VALUES({"density", "3"})},
    {.name = "sunset",
     .values = MT_VALUES({"density", "1.5"}, {"hue", "0.09"}, {"saturation", "0.6"})},
    {.name = "blue sky",
     .values = MT_VALUES({"density", "1.5"}, {"hue", "0.62"}, {"saturation", "0.4"})},
    {0},
};

const mt_description description = {
    .info.name = "graduatednd",
    .info.label = "graduated density",
    .info.purpose = "Darkens one side of the picture, as a graduated filter before the lens does. "
                    "It holds back a bright sky, and can tint it.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.pickers = pickers,
    .info.roles.handles = &handles,
    .info.presets = presets,
};
