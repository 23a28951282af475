/* Sharpen: its fields, defaults and panel. */
#include "metol/tools.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {2}, .range = {0, 99},
     .slider = {0, 8}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, amount), .label = "amount", .initial = {0.5}, .range = {0, 2}},
    {MT_FIELD(params, threshold), .label = "threshold", .unit = "L*", .initial = {0.5},
     .range = {0, 100}, .slider = {0, 5}},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"sharpness", "%", MT_GROUP_CORRECT, 40, {0, 200}, "amount", 100, .is_strength = TRUE},
    {0},
};

const mt_description description = {
    .info.name = "sharpen",
    .info.label = "sharpen",
    .info.purpose = "Strengthens fine detail with an unsharp mask. The threshold spares smooth "
                    "areas, so that their noise does not grow.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.quick_sliders = quick_sliders,
};
