/* Colour mapping: its fields, defaults and panel. */
#include "params.h"

static const mt_choice known[] = {
    {"neither", 0}, {"source", HAS_SOURCE}, {"target", HAS_TARGET}, {"both", HAS_BOTH}, {0}};

/* Statistics that are not in use may hold anything. */
#define MEANS .range = {-1000, 1000}, .slider = {-40, 40}, .flags = MT_PARAM_UNCHECKED
#define DEVIATIONS .range = {0, 1000}, .slider = {1, 20}, .flags = MT_PARAM_UNCHECKED
#define SHARES .range = {0, 1}, .flags = MT_PARAM_UNCHECKED

static const mt_param fields[] = {
    {MT_FIELD(params, flag), .label = "acquired", .choices = known, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, n), .label = "number of clusters", .initial = {3},
     .range = {1, MOST_CLUSTERS}},
    {MT_FIELD(params, dominance), .label = "colour dominance", .unit = "%", .initial = {100},
     .range = {-1000, 1000}, .slider = {0, 100}},
    {MT_FIELD(params, equalization), .label = "histogram equalisation", .unit = "%",
     .initial = {50}, .range = {-1000, 1000}, .slider = {0, 100}},
    {MT_FIELD(params, source_ihist), .label = "source's lightness by rank", .range = {0, 100},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, source_mean), .label = "source's means", MEANS},
    {MT_FIELD(params, source_var), .label = "source's deviations", DEVIATIONS},
    {MT_FIELD(params, source_weight), .label = "source's shares", SHARES},
    {MT_FIELD(params, target_hist), .label = "target's rank by lightness", .range = {0, RANKS - 1},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, target_mean), .label = "target's means", MEANS},
    {MT_FIELD(params, target_var), .label = "target's deviations", DEVIATIONS},
    {MT_FIELD(params, target_weight), .label = "target's shares", SHARES},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("source", "target")},
    {.field = "flag"},
    {.field = "n"},
    {.field = "dominance", .when = {"flag", MT_LIST("both")}},
    {.field = "equalization", .when = {"flag", MT_LIST("both")}},
    {.kind = MT_CONTROL_HIDDEN,
     .fields = MT_LIST("source_ihist", "source_mean", "source_var", "source_weight", "target_hist",
                       "target_mean", "target_var", "target_weight")},
    {0},
};

const mt_description description = {
    .info.name = "colormapping",
    .info.label = "colour mapping",
    .info.purpose =
        "Gives the picture the tones and colours of another one. Acquire that as the source, carry "
        "the module here as a preset, and acquire this one as the target.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_SINGLE,
    .info.layout = layout,
    .info.pickers = pickers,
    .info.follow_up = follow_up,
};
