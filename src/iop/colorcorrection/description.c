/* Colour correction: its fields, defaults and panel. */
#include "params.h"

#define TINT .range = {-1000, 1000}, .slider = {-40, 40}

static const mt_param fields[] = {
    {MT_FIELD(params, hia), .label = "highlights: green to magenta", TINT},
    {MT_FIELD(params, hib), .label = "highlights: blue to yellow", TINT},
    {MT_FIELD(params, loa), .label = "shadows: green to magenta", TINT},
    {MT_FIELD(params, lob), .label = "shadows: blue to yellow", TINT},
    {MT_FIELD(params, saturation), .label = "saturation", .initial = {1}, .range = {-100, 100},
     .slider = {-3, 3}},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_WHEELS,
     .fields = MT_LIST("loa", "lob", "hia", "hib"),
     .names = MT_LIST("shadows", "highlights"),
     .axis = MT_GRAPH_OPPONENTS},
    {.field = "saturation"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "warm light, cool shade",
     .values = MT_VALUES({"hia", "2"}, {"hib", "9"}, {"loa", "-1"}, {"lob", "-7"})},
    {.name = "faded print",
     .values = MT_VALUES({"hib", "14"}, {"loa", "7"}, {"saturation", "0.7"})},
    {0},
};

const mt_description description = {
    .info.name = "colorcorrection",
    .info.label = "colour correction",
    .info.purpose = "Tints the shadows and the highlights, each in its own colour, and then scales "
                    "the saturation.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.presets = presets,
    .info.layout = layout,
};
