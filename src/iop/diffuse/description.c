/* Diffuse or sharpen: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, iterations), .label = "iterations", .initial = {1}, .range = {0, 500},
     .slider = {1, 12}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, sharpness), .label = "sharpness", .range = {-1, 1}, .slider = {-0.25, 0.25}},
    {MT_FIELD(params, radius), .label = "radius span", .unit = "px", .initial = {8},
     .range = {0, 2048}, .slider = {1, 128}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, regularization), .label = "edge sensitivity", .range = {0, 4}},
    {MT_FIELD(params, variance_threshold), .label = "edge threshold", .range = {-2, 2},
     .slider = {0, 2}},
    {MT_FIELD(params, anisotropy_first), .label = "1st order anisotropy", .range = {-10, 10}},
    {MT_FIELD(params, anisotropy_second), .label = "2nd order anisotropy", .range = {-10, 10}},
    {MT_FIELD(params, anisotropy_third), .label = "3rd order anisotropy", .range = {-10, 10}},
    {MT_FIELD(params, anisotropy_fourth), .label = "4th order anisotropy", .range = {-10, 10}},
    {MT_FIELD(params, threshold), .label = "inpaint above", .range = {0, 8}},
    {MT_FIELD(params, first), .label = "1st order speed", .range = {-1, 1}},
    {MT_FIELD(params, second), .label = "2nd order speed", .range = {-1, 1}},
    {MT_FIELD(params, third), .label = "3rd order speed", .range = {-1, 1}},
    {MT_FIELD(params, fourth), .label = "4th order speed", .range = {-1, 1}},
    {MT_FIELD(params, radius_center), .label = "central radius", .unit = "px", .range = {0, 1024},
     .slider = {0, 128}, .flags = MT_PARAM_COSTLY},
    {0},
};

static const mt_control layout[] = {
    {.field = "iterations"},
    {.field = "radius_center"},
    {.field = "radius"},
    {.field = "sharpness"},
    {.kind = MT_CONTROL_HEADING, .title = "speed"},
    {.field = "first"},
    {.field = "second"},
    {.field = "third"},
    {.field = "fourth"},

    {.kind = MT_CONTROL_FOLD, .title = "direction"},
    {.field = "anisotropy_first"},
    {.field = "anisotropy_second"},
    {.field = "anisotropy_third"},
    {.field = "anisotropy_fourth"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "sharpen",
     .values = MT_VALUES({"iterations", "4"}, {"radius", "6"}, {"regularization", "1"},
                         {"anisotropy_first", "1"}, {"anisotropy_third", "1"}, {"first", "-0.25"},
                         {"third", "-0.25"})},
    {0},
};

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, radius_center)},
    {0},
};

const mt_description description = {
    .info.name = "diffuse",
    .info.label = "diffuse or sharpen",
    .info.purpose = "Spreads light as heat would spread, or undoes that, along or across edges. "
                    "Negative speeds take out a lens's blur, and positive ones give bloom or "
                    "remove noise. Its time grows with the iterations.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .legacy_params = legacy_params,
};
