/* Colour harmoniser: its fields, defaults and panel. */
#include "params.h"

static const mt_choice rules[] = {
    {"monochromatic", MONOCHROMATIC},
    {"analogous", ANALOGOUS},
    {"analogous_complementary", ANALOGOUS_COMPLEMENTARY, .label = "analogous and opposite"},
    {"complementary", COMPLEMENTARY},
    {"split_complementary", SPLIT_COMPLEMENTARY},
    {"dyad", DYAD},
    {"triad", TRIAD},
    {"tetrad", TETRAD},
    {"square", SQUARE},
    {"custom", CUSTOM},
    {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, rule), .label = "harmony", .initial = {COMPLEMENTARY}, .choices = rules},
    {MT_FIELD(params, anchor_hue), .label = "anchor hue", .initial = {0.1}, .range = {0, 1},
     .flags = MT_PARAM_BOUNDED | MT_PARAM_LCH_HUE, MT_TURNS_IN_DEGREES},
    {MT_FIELD(params, pull_strength), .label = "pull strength", .range = {-10, 10},
     .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, neutral_protection), .label = "neutral protection", .initial = {0.5},
     .range = {0, 10}, .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, pull_width), .label = "pull width", .initial = {1}, .range = {0.01, 8},
     .slider = {0.25, 4}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, custom_hue), .label = "custom hues", .initial = {0, 0.25, 0.5, 0.75},
     .range = {0, 1}, .flags = MT_PARAM_LCH_HUE, MT_TURNS_IN_DEGREES},
    {MT_FIELD(params, num_custom_nodes), .label = "number of hues", .initial = {MOST_NODES},
     .range = {1, MOST_NODES}, .slider = {2, MOST_NODES}},
    {MT_FIELD(params, node_saturation), .label = "saturation near each hue",
     .initial = {1, 1, 1, 1}, .range = {-10, 10}, .slider = {0, 2}, MT_IN_PERCENT},
    {MT_FIELD(params, smoothing), .label = "smoothing", .range = {0, 4}, .slider = {0, 2},
     .flags = MT_PARAM_BOUNDED},
    {0},
};

static const mt_control layout[] = {
    {.field = "rule"},
    {.field = "anchor_hue",
     .when = {"rule",
              MT_LIST("monochromatic", "analogous", "analogous_complementary", "complementary",
                      "split_complementary", "dyad", "triad", "tetrad", "square")}},
    {.field = "num_custom_nodes", .when = {"rule", MT_LIST("custom")}},
    {.field = "custom_hue",
     .names = MT_LIST("hue 1", "hue 2", "hue 3", "hue 4"),
     .when = {"rule", MT_LIST("custom")}},
    {.field = "pull_strength"},
    {.field = "pull_width"},
    {.field = "neutral_protection"},
    {.field = "smoothing"},
    {.kind = MT_CONTROL_FOLD, .title = "saturation"},
    {.field = "node_saturation",
     .names = MT_LIST("near hue 1", "near hue 2", "near hue 3", "near hue 4")},
    {0},
};

static const mt_preset presets[] = {
    {.name = "orange and teal",
     .values = MT_VALUES({"anchor_hue", "0.64"}, {"pull_strength", "0.6"})},
    {.name = "warm neighbours",
     .values = MT_VALUES({"rule", "analogous"}, {"anchor_hue", "0.64"}, {"pull_strength", "0.6"},
                         {"pull_width", "1.5"})},
    {0},
};

const mt_description description = {
    .info.name = "colorharmonizer",
    .info.label = "colour harmoniser",
    .info.purpose = "Draws the picture's hues towards a few that go well together, such as a pair "
                    "of opposites on the painter's colour wheel.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
};
