/* Tone mapping: its fields and defaults. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, contrast), .label = "contrast compression", .initial = {2.5},
     .range = {0.1, 1e3}, .slider = {1, 5}},
    {MT_FIELD(params, Fsize), .label = "spatial extent", .unit = "%", .initial = {30},
     .range = {-1e3, 1e3}, .slider = {0, 100}},
    {0},
};

const mt_description description = {
    .info.name = "tonemap",
    .info.label = "tone mapping",
    .info.purpose = "Evens out the brightness of large areas, and strengthens the detail within "
                    "them. For a new edit, the tone equaliser does more.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_DEPRECATED,
};
