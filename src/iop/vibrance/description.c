/* Vibrance: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, amount), .label = "vibrance", .unit = "%", .initial = {25},
     .range = {-1e4, 1e4}, .slider = {0, 100}},
    {0},
};

const mt_description description = {
    .info.name = "vibrance",
    .info.label = "vibrance",
    .info.purpose =
        "Makes vivid colours more vivid, and a little darker. Colour balance RGB has replaced it.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPRECATED,
};
