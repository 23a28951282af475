/* Hot pixels: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, strength), .label = "strength", .initial = {0.25}, .range = {0, 1}},
    {MT_FIELD(params, threshold), .label = "threshold", .initial = {0.05}, .range = {0, 1}},
    {MT_FIELD(params, markfixed), .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, permissive), .label = "detect by three neighbours", .flags = MT_PARAM_SWITCH},
    {0},
};

const mt_description description = {
    .info.name = "hotpixels",
    .info.label = "hot pixels",
    .info.purpose = "Replaces single photosites that are stuck bright. Long exposures need it "
                    "most. Too much strength also removes stars.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_SINGLE | MT_TRAIT_FOR_RAWS,
};
