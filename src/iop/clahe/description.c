/* Adaptive equalisation: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, tiles_x), .label = "tiles across", .initial = {8}, .range = {1, 256},
     .slider = {1, 16}},
    {MT_FIELD(params, tiles_y), .label = "tiles down", .initial = {8}, .range = {1, 256},
     .slider = {1, 16}},
    {MT_FIELD(params, clip_limit), .label = "contrast limit (0 is none)", .initial = {2},
     .range = {0, 65536}, .slider = {1, 8}},
    {MT_FIELD(params, bins), .label = "histogram bins", .initial = {256}, .range = {2, 65536},
     .slider = {16, 1024}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, luma_only), .label = "lightness only", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {0},
};

const mt_description description = {
    .info.name = "clahe",
    .info.label = "adaptive equalisation",
    .info.purpose = "Spreads the tones of each part of the picture over the whole range. It "
                    "brings out detail in flat or unevenly lit pictures, and the limit keeps "
                    "their noise down.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .retired = "it is darktable's retired \"old local contrast\", another algorithm",
};
