/* Haze removal: its fields, defaults and panel. */
#include "metol/legacy.h"
#include "metol/tools.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, strength), .label = "strength", .initial = {0.2}, .range = {-1, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, distance), .label = "distance", .initial = {0.2}, .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, compatibility_mode), .label = "find the sky as version 1 did",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, adaptive), .label = "scale the windows with the view", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.field = "strength"},
    {.field = "distance"},
    {.kind = MT_CONTROL_FOLD, .title = "old edits"},
    {.field = "compatibility_mode"},
    {.field = "adaptive"},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"haze removal", "%", MT_GROUP_CORRECT, 20, {-100, 100}, "strength", 100, .is_strength = TRUE},
    {0},
};

/* ---- Old versions ---- */

MT_DEFINE_APPENDING(lift_v1, params, offsetof(params, compatibility_mode),
                    offsetof(params, adaptive), .compatibility_mode = TRUE)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, compatibility_mode), .lift = lift_v1},
    {.version = 2, .size = offsetof(params, adaptive)},
    {0},
};

const mt_description description = {
    .info.name = "hazeremoval",
    .info.label = "haze removal",
    .info.purpose = "Takes the veil of the air from distant things, or adds one. It finds the "
                    "sky's colour itself, and the distance says how far into the scene it "
                    "reaches.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.quick_sliders = quick_sliders,
    .legacy_params = legacy_params,
};
