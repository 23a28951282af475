/* High pass: its fields and defaults. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, sharpness), .label = "sharpness", .unit = "%", .initial = {50},
     .range = {-1, 1e4}, .slider = {0, 100}},
    {MT_FIELD(params, contrast), .label = "contrast boost", .unit = "%", .initial = {50},
     .range = {-1e4, 1e4}, .slider = {0, 100}},
    {0},
};

const mt_description description = {
    .info.name = "highpass",
    .info.label = "high pass",
    .info.purpose = "Keeps only the fine detail, on a middle grey. Blend it as an overlay or as "
                    "soft light to sharpen the picture.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
};
