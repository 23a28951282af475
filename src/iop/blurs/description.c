/* Blurs: its fields, defaults and panel. */
#include "params.h"

static const mt_choice types[] = {
    {"lens", LENS}, {"motion", MOTION}, {"gaussian", GAUSSIAN, .label = "Gaussian"}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, type), .label = "blur type", .choices = types},
    {MT_FIELD(params, radius), .label = "blur radius", .unit = "px", .initial = {8},
     .range = {0, 256}, .slider = {4, 64}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, blades), .label = "diaphragm blades", .initial = {5}, .range = {1, 100},
     .slider = {3, 11}},
    {MT_FIELD(params, concavity), .label = "concavity", .initial = {1}, .range = {-100, 100},
     .slider = {1, 9}},
    {MT_FIELD(params, linearity), .label = "linearity", .initial = {1}, .range = {-1, 1},
     .slider = {0, 1}},
    {MT_FIELD(params, rotation), .label = "rotation", .range = {-100, 100},
     .slider = {-G_PI / 2, G_PI / 2}, MT_RADIANS_IN_DEGREES},
    {MT_FIELD(params, angle), .label = "direction", .range = {-100, 100}, .slider = {-G_PI, G_PI},
     MT_RADIANS_IN_DEGREES},
    {MT_FIELD(params, curvature), .label = "curvature", .range = {-100, 100}, .slider = {-2, 2}},
    {MT_FIELD(params, offset), .label = "offset", .range = {-10, 10}, .slider = {-1, 1}},
    {0},
};

#define FOR(kind) .when = {"type", MT_LIST(kind)}

static const mt_control layout[] = {
    {.field = "type"},
    {.field = "radius"},

    {.field = "blades", FOR("lens")},
    {.field = "concavity", FOR("lens")},
    {.field = "linearity", FOR("lens")},
    {.field = "rotation", FOR("lens")},

    {.field = "angle", FOR("motion")},
    {.field = "curvature", FOR("motion")},
    {.field = "offset", FOR("motion")},
    {0},
};

static const mt_preset presets[] = {
    {"round aperture", MT_VALUES({"radius", "24"}, {"blades", "9"}, {"linearity", "0"})},
    {"panning", MT_VALUES({"type", "motion"}, {"radius", "40"})},
    {0},
};

const mt_description description = {
    .info.name = "blurs",
    .info.label = "blurs",
    .info.purpose = "Blurs as a lens out of focus does, or a moving camera, or frosted glass. Use "
                    "a mask to keep the subject sharp.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.layout = layout,
    .info.presets = presets,
};
