/* Colour transfer: its fields, defaults and panel. */
#include "params.h"

static const mt_choice states[] = {{"apply", APPLY}, {"neutral", NEUTRAL}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, flag), .label = "state", .initial = {NEUTRAL}, .choices = states,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, hist), .label = "lightness by rank", .range = {0, 100},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, mean), .label = "means", .range = {-1000, 1000}, .slider = {-40, 40},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, var), .label = "deviations", .range = {0, 1000}, .slider = {1, 20},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, n), .label = "clusters", .initial = {3}, .range = {1, MOST_CLUSTERS}},
    {0},
};

static const mt_control layout[] = {
    {.field = "flag"},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("hist", "mean", "var", "n")},
    {0},
};

const mt_description description = {
    .info.name = "colortransfer",
    .info.label = "colour transfer",
    .info.purpose = "Gives the picture the tones and colours of another one, whose statistics an "
                    "early darktable has stored in the edit.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
};
