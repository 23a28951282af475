/* Graduated density: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, density), .label = "density", .unit = "EV", .initial = {1}, .range = {-8, 8},
     .slider = {-4, 4}},
    {MT_FIELD(params, hardness), .label = "hardness", .unit = "%", .range = {0, 100}},
    {MT_FIELD(params, rotation), .label = "rotation", .unit = "°", .range = {-180, 180}},
    {MT_FIELD(params, offset), .label = "position", .unit = "%", .initial = {50},
     .range = {-1000, 1000}, .slider = {0, 100}},
    {MT_FIELD(params, hue), .label = "hue", .range = {0, 1}},
    {MT_FIELD(params, saturation), .label = "saturation", .range = {0, 1}},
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
};
