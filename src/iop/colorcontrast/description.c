/* Colour contrast: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, a_steepness), .label = "green-magenta contrast", .initial = {1},
     .range = {-100, 100}, .slider = {0, 5}},
    {MT_FIELD(params, a_offset), .label = "shift to magenta", .range = {-1000, 1000},
     .slider = {-40, 40}},
    {MT_FIELD(params, b_steepness), .label = "blue-yellow contrast", .initial = {1},
     .range = {-100, 100}, .slider = {0, 5}},
    {MT_FIELD(params, b_offset), .label = "shift to yellow", .range = {-1000, 1000},
     .slider = {-40, 40}},
    {MT_FIELD(params, unbound), .label = "allow extreme colours", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.field = "a_steepness"},
    {.field = "b_steepness"},
    {0},
};

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, unbound)},
    {0},
};

const mt_description description = {
    .info.name = "colorcontrast",
    .info.label = "colour contrast",
    .info.purpose =
        "Spreads or narrows the colours between green and magenta, and between blue and yellow.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
