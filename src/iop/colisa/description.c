/* Contrast, brightness, saturation: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, contrast), .label = "contrast", .range = {-100, 100}, .slider = {-1, 1}},
    {MT_FIELD(params, brightness), .label = "brightness", .range = {-100, 100}, .slider = {-1, 1}},
    {MT_FIELD(params, saturation), .label = "saturation", .range = {-100, 100}, .slider = {-1, 1}},
    {0},
};

const mt_description description = {
    .info.name = "colisa",
    .info.label = "contrast and saturation",
    .info.purpose = "Contrast, brightness and saturation of the finished picture. Colour balance "
                    "RGB has replaced it.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPRECATED,
};
