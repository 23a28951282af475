/* Global tone map: its fields, defaults and panel. */
#include "metol/legacy.h"

#include "params.h"

static const mt_choice operators[] = {{"reinhard", REINHARD, .label = "Reinhard"},
                                      {"filmic", FILMIC},
                                      {"drago", DRAGO, .label = "Drago"},
                                      {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, operator), .label = "operator", .initial = {DRAGO}, .choices = operators},
    {MT_FIELD(params, bias), .label = "bias", .initial = {0.85}, .range = {-10, 10},
     .slider = {0.5, 1}},
    {MT_FIELD(params, max_light), .label = "target", .initial = {100}, .range = {0, 1e4},
     .slider = {1, 500}},
    {MT_FIELD(params, detail), .label = "detail", .range = {-100, 100}, .slider = {-1, 1}},
    {0},
};

static const mt_control layout[] = {
    {.field = "operator"},
    {.field = "bias", .when = {"operator", MT_LIST("drago")}},
    {.field = "max_light", .when = {"operator", MT_LIST("drago")}},
    {.field = "detail"},
    {0},
};

/* ---- Old versions ---- */

MT_DEFINE_APPENDING(lift_v2, params, offsetof(params, detail), sizeof(params), .detail = 0)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, detail)},
    {.version = 2, .size = offsetof(params, detail), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "globaltonemap",
    .info.label = "global tone map",
    .info.purpose = "Compresses lightness with one of three classic curves. Sigmoid and filmic RGB "
                    "have replaced it.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
