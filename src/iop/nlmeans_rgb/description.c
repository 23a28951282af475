/* Non-local means: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, patch_size), .label = "patch size", .unit = "px", .initial = {7},
     .range = {1, 31}, .slider = {1, 15}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, search_area), .label = "search area", .unit = "px", .initial = {7},
     .range = {1, 35}, .slider = {1, 21}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, sigma), .label = "strength", .initial = {0.12}, .range = {0.0001, 100},
     .slider = {0.01, 0.5}},
    {MT_FIELD(params, clamp), .label = "limit the result to 0..1", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {0},
};

const mt_description description = {
    .info.name = "nlmeans_rgb",
    .info.label = "non-local means",
    .info.purpose = "Averages each pixel with nearby ones whose surroundings look alike. It needs "
                    "no noise profile, and suits scans and other ordinary pictures.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .follows = "colorout",
};
