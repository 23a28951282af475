/* Chromatic aberrations: its fields, defaults and panel. */
#include "params.h"

static const mt_choice channels[] = {{"red", 0}, {"green", 1}, {"blue", 2}, {0}};
static const mt_choice modes[] = {{"standard", STANDARD},
                                  {"darken", DARKEN, .label = "darken only"},
                                  {"brighten", BRIGHTEN, .label = "brighten only"},
                                  {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, guide_channel), .label = "guide", .initial = {1}, .choices = channels},
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {5}, .range = {1, 500},
     .slider = {1, 20}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, strength), .label = "strength", .initial = {0.5}, .range = {0, 4}},
    {MT_FIELD(params, mode), .label = "correction mode", .choices = modes},
    {MT_FIELD(params, refine_manifolds), .label = "very large aberration",
     .flags = MT_PARAM_SWITCH},
    {0},
};

const mt_description description = {
    .info.name = "cacorrectrgb",
    .info.label = "chromatic aberrations",
    .info.purpose = "Removes the colour fringes along edges. It works after demosaicing, and so "
                    "on any sensor. Raise the radius until the fringes go.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
};
