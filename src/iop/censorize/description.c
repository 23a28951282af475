/* Censorise: its fields, defaults and presets. */
#include "params.h"

#define RADIUS .unit = "px", .range = {0, 1e4}, .slider = {0, 500}

static const mt_param fields[] = {
    {MT_FIELD(params, radius_1), .label = "input blur radius", RADIUS},
    {MT_FIELD(params, pixelate), .label = "pixellation radius", RADIUS},
    {MT_FIELD(params, radius_2), .label = "output blur radius", RADIUS},
    {MT_FIELD(params, noise), .label = "noise level", .range = {-100, 100}, .slider = {0, 1}},
    {0},
};

static const mt_preset presets[] = {
    {"blocks", MT_VALUES({"radius_1", "20"}, {"pixelate", "30"})},
    {"frosted glass", MT_VALUES({"radius_1", "60"}, {"noise", "0.15"})},
    {0},
};

const mt_description description = {
    .info.name = "censorize",
    .info.label = "censorise",
    .info.purpose =
        "Obscures a face or a number plate, within a mask, by blurring it, turning it into blocks "
        "and adding noise. Only a solid colour is sure to hide what was there.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.presets = presets,
};
