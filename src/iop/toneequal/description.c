/* Tone equaliser: its fields, defaults and panel. */
#include <string.h>

#include "mask.h"
#include "params.h"

static const mt_choice filters[] = {
    {"eigf", EIGF, .label = "EIGF"},
    {"averaged_eigf", AVERAGED_EIGF, .label = "averaged EIGF"},
    {"guided", GUIDED, .label = "guided filter"},
    {"averaged_guided", AVERAGED_GUIDED, .label = "averaged guided"},
    {"none", NONE, .label = "no"},
    {0},
};
static const mt_choice estimators[] = {{"average", MEAN, .label = "RGB average"},
                                       {"lightness", LIGHTNESS, .label = "HSL lightness"},
                                       {"max", GREATEST, .label = "RGB max"},
                                       {"sum", SUM, .label = "RGB sum"},
                                       {"length", LENGTH, .label = "RGB Euclidean norm"},
                                       {"power", POWER, .label = "RGB power norm"},
                                       {"geomean", GEOMEAN, .label = "RGB geometric mean"},
                                       {0}};

#define GAIN .unit = "EV", .range = {-2, 2}

static const mt_param fields[] = {
    {MT_FIELD(params, noise), .label = "gain at -8 EV", GAIN},
    {MT_FIELD(params, ultra_deep_blacks), .label = "gain at -7 EV", GAIN},
    {MT_FIELD(params, deep_blacks), .label = "gain at -6 EV", GAIN},
    {MT_FIELD(params, blacks), .label = "gain at -5 EV", GAIN},
    {MT_FIELD(params, shadows), .label = "gain at -4 EV", GAIN},
    {MT_FIELD(params, midtones), .label = "gain at -3 EV", GAIN},
    {MT_FIELD(params, highlights), .label = "gain at -2 EV", GAIN},
    {MT_FIELD(params, whites), .label = "gain at -1 EV", GAIN},
    {MT_FIELD(params, speculars), .label = "gain at 0 EV", GAIN},
    {MT_FIELD(params, blending), .label = "smoothing diameter", .unit = "%", .initial = {5},
     .range = {0, 100}, .slider = {1, 25}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, smoothing), .label = "curve smoothing", .initial = {G_SQRT2},
     .range = {0.1, 10}, .slider = {0.7, 1.6}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, feathering), .label = "edges refinement", .initial = {1},
     .range = {0.01, 10000}, .slider = {0.1, 50}},
    {MT_FIELD(params, quantization), .label = "mask quantisation", .unit = "EV", .range = {0, 2}},
    {MT_FIELD(params, contrast_boost), .label = "mask contrast", .unit = "EV", .range = {-16, 16},
     .slider = {-2, 2}},
    {MT_FIELD(params, exposure_boost), .label = "mask exposure", .unit = "EV", .range = {-16, 16},
     .slider = {-4, 4}},
    {MT_FIELD(params, details), .label = "preserve details", .initial = {EIGF}, .choices = filters},
    {MT_FIELD(params, method), .label = "estimator", .initial = {LENGTH}, .choices = estimators},
    {MT_FIELD(params, iterations), .label = "filter diffusion", .initial = {1},
     .range = {1, MOST_ROUNDS}, .slider = {1, 5}},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_NODES, .fields = MT_LIST("noise"), .nodes = 9, .names = MT_LIST("gain")},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("mask")},
    {.field = "exposure_boost"},
    {.field = "contrast_boost", .when = {"details", MT_LIST("eigf", "guided")}},
    {.kind = MT_CONTROL_FOLD, .title = "zones"},
    {.field = "noise"},
    {.field = "ultra_deep_blacks"},
    {.field = "deep_blacks"},
    {.field = "blacks"},
    {.field = "shadows"},
    {.field = "midtones"},
    {.field = "highlights"},
    {.field = "whites"},
    {.field = "speculars"},
    {.field = "smoothing"},
    {.kind = MT_CONTROL_FOLD, .title = "masking"},
    {.field = "method"},
    {.field = "details"},
    {.field = "iterations",
     .when = {"details", MT_LIST("eigf", "averaged_eigf", "guided", "averaged_guided")}},
    {.field = "blending",
     .when = {"details", MT_LIST("eigf", "averaged_eigf", "guided", "averaged_guided")}},
    {.field = "feathering",
     .when = {"details", MT_LIST("eigf", "averaged_eigf", "guided", "averaged_guided")}},
    {.field = "quantization",
     .when = {"details", MT_LIST("eigf", "averaged_eigf", "guided", "averaged_guided")}},
    {0},
};

static const mt_preset presets[] = {
    {.name = "open the shadows",
     .values = MT_VALUES({"noise", "1"}, {"ultra_deep_blacks", "1"}, {"deep_blacks", "1"},
                         {"blacks", "0.85"}, {"shadows", "0.55"}, {"midtones", "0.2"})},
    {.name = "hold the highlights",
     .values = MT_VALUES({"highlights", "-0.2"}, {"whites", "-0.6"}, {"speculars", "-0.9"})},
    {.name = "compress, soft",
     .values =
         MT_VALUES({"exposure_boost", "-2.3"}, {"noise", "0.7"}, {"ultra_deep_blacks", "0.65"},
                   {"deep_blacks", "0.5"}, {"blacks", "0.27"}, {"midtones", "-0.27"},
                   {"highlights", "-0.5"}, {"whites", "-0.65"}, {"speculars", "-0.7"})},
    {.name = "compress, strong",
     .values = MT_VALUES({"exposure_boost", "-2.3"}, {"noise", "1.7"}, {"ultra_deep_blacks", "1.6"},
                         {"deep_blacks", "1.25"}, {"blacks", "0.7"}, {"midtones", "-0.7"},
                         {"highlights", "-1.25"}, {"whites", "-1.6"}, {"speculars", "-1.7"},
                         {"feathering", "5"})},
    {.name = "contrast",
     .values = MT_VALUES({"exposure_boost", "-2.3"}, {"noise", "-0.6"},
                         {"ultra_deep_blacks", "-0.6"}, {"deep_blacks", "-0.5"}, {"blacks", "-0.3"},
                         {"midtones", "0.3"}, {"highlights", "0.5"}, {"whites", "0.55"},
                         {"speculars", "0.4"}, {"details", "none"})},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float zones[STOPS + 1];
    float blending, feathering, contrast_boost, exposure_boost;
    int details, iterations, method;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    *(params *)next = (params){.blending = o->blending,
                               .smoothing = (float)G_SQRT2,
                               .feathering = o->feathering,
                               .contrast_boost = o->contrast_boost,
                               .exposure_boost = o->exposure_boost,
                               .details = o->details,
                               .method = o->method,
                               .iterations = o->iterations};
    memcpy(next, o->zones, sizeof o->zones);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "toneequal",
    .info.label = "tone equaliser",
    .info.purpose = "Dodges and burns by zones of brightness, and keeps the contrast within each. "
                    "Fit the mask, and then turn the wheel over the picture.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .info.quick_sliders = quick_sliders,
    .info.roles.graph = &graph,
    .legacy_params = legacy_params,
};
