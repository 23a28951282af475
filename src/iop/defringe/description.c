/* Defringe: its fields and defaults. */
#include "params.h"

static const mt_choice modes[] = {
    {"global_average", GLOBAL_AVERAGE, .label = "global average (fast)"},
    {"local_average", LOCAL_AVERAGE, .label = "local average (slow)"},
    {"static", STATIC, .label = "static threshold (fast)"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, radius), .label = "edge detection radius", .unit = "px", .initial = {4},
     .range = {-100, 100}, .slider = {0.5, 20}},
    {MT_FIELD(params, thresh), .label = "threshold", .initial = {20}, .range = {-1e4, 1e4},
     .slider = {0.5, 128}},
    {MT_FIELD(params, op_mode), .label = "mode", .choices = modes, .flags = MT_PARAM_UNCHECKED},
    {0},
};

const mt_description description = {
    .info.name = "defringe",
    .info.label = "defringe",
    .info.purpose = "Replaces purple and green fringes with the calmer colours beside them. For a "
                    "new edit, the correction of chromatic aberrations does better.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_DEPRECATED,
};
