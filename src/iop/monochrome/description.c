/* Monochrome: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, a), .label = "filter: green to magenta", .range = {-256, 256},
     .slider = {-128, 128}},
    {MT_FIELD(params, b), .label = "filter: blue to yellow", .range = {-256, 256},
     .slider = {-128, 128}},
    {MT_FIELD(params, size), .label = "filter width", .initial = {2}, .range = {0.01, 10},
     .slider = {0.5, 3}},
    {MT_FIELD(params, highlights), .label = "spare the highlights", .range = {0, 1}},
    {0},
};

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, highlights)},
    {0},
};

const mt_description description = {
    .info.name = "monochrome",
    .info.label = "monochrome",
    .info.purpose = "Converts to black and white, as if through a coloured filter. Colours near "
                    "the filter's stay light, and the others darken.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .legacy_params = legacy_params,
};
