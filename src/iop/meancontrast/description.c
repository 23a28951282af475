/* Mean contrast: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, factor), .label = "contrast", .initial = {1}, .range = {-1000, 1000},
     .slider = {0, 3}},
    {MT_FIELD(params, clamp), .label = "limit the result", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, min), .label = "lower limit", .range = {-1e9, 1e9}, .slider = {0, 1}},
    {MT_FIELD(params, max), .label = "upper limit", .initial = {1}, .range = {-1e9, 1e9},
     .slider = {0, 1}},
    {0},
};

static const mt_control layout[] = {
    {.field = "factor"},
    {.field = "clamp"},
    {.field = "min", .when = {"clamp", MT_LIST("on")}},
    {.field = "max", .when = {"clamp", MT_LIST("on")}},
    {0},
};

const mt_description description = {
    .info.name = "meancontrast",
    .info.label = "mean contrast",
    .info.purpose = "Moves each channel away from its mean, or towards it. The mean is that of "
                    "the whole picture, so its brightness and cast stay.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.layout = layout,
    .follows = "clahe",
};
