/* Surface blur: its fields, defaults and presets. */
#include "params.h"

#define TOLERANCE .initial = {0.005}, .range = {1e-6, 1e3}, .slider = {0.0001, 0.1}

static const mt_param fields[] = {
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {15}, .range = {0, 200},
     .slider = {1, 30}},
    {MT_FIELD(params, reserved), .initial = {15}, .flags = MT_PARAM_NO_EFFECT | MT_PARAM_UNCHECKED},
    {MT_FIELD(params, red), .label = "tolerance in red", TOLERANCE},
    {MT_FIELD(params, green), .label = "tolerance in green", TOLERANCE},
    {MT_FIELD(params, blue), .label = "tolerance in blue", TOLERANCE},
    {0},
};

static const mt_preset presets[] = {
    {"smooth fine texture",
     MT_VALUES({"radius", "4"}, {"red", "0.02"}, {"green", "0.02"}, {"blue", "0.02"})},
    {0},
};

const mt_description description = {
    .info.name = "bilateral",
    .info.label = "surface blur",
    .info.purpose = "Averages each pixel with nearby ones of a like colour, which smooths surfaces "
                    "and keeps their edges.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.presets = presets,
};
