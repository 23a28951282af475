/* Denoise (profiled): its fields, defaults and panel. */
#include "metol/photo.h"
#include "metol/tools.h"

#include "noise_level.h"
#include "params.h"

static const mt_choice modes[] = {
    {"nlmeans", NLMEANS, .label = "non-local means"},
    {"nlmeans_auto", NLMEANS_AUTO, .label = "non-local means auto"},
    {"wavelets", WAVELETS},
    {"wavelets_auto", WAVELETS_AUTO},
    {"variance", VARIANCE, .label = "compute variance", .is_offered = mt_is_never_offered},
    {0}};
static const mt_choice colour_modes[] = {
    {"rgb", IN_RGB, .label = "RGB"},
    {"y0u0v0", IN_YUV, .label = "Y0U0V0"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, radius), .label = "patch size", .unit = "px", .initial = {1},
     .range = {0, 12}, .slider = {0, 4}, .flags = MT_PARAM_BOUNDED | MT_PARAM_COSTLY},
    {MT_FIELD(params, nbhood), .label = "search radius", .unit = "px", .initial = {7},
     .range = {0, 30}, .slider = {1, 10}, .flags = MT_PARAM_BOUNDED | MT_PARAM_COSTLY},
    {MT_FIELD(params, strength), .label = "strength", .initial = {1}, .range = {0.0001, 1000},
     .slider = {0.1, 4}},
    {MT_FIELD(params, shadows), .label = "preserve shadows", .initial = {1}, .range = {0, 1.8}},
    {MT_FIELD(params, bias), .label = "bias correction", .range = {-1000, 100},
     .slider = {-10, 10}},
    {MT_FIELD(params, scattering), .label = "scattering", .range = {0, 20}, .slider = {0, 1},
     .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, central_pixel_weight), .label = "central pixel weight", .initial = {0.1},
     .range = {0, 10}, .slider = {0, 1}},
    {MT_FIELD(params, overshooting), .label = "adjust autoset parameters", .initial = {1},
     .range = {0.001, 1000}, .slider = {0.1, 4}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, a), .label = "shot noise (a first of -1 looks it up)",
     .initial = {1e-4, 1e-4, 1e-4}, .range = {-1, 1}, .slider = {1e-6, 0.002},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, b), .label = "read noise", .range = {-1, 1}, .slider = {0, 1e-5},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, mode), .label = "mode", .initial = {WAVELETS}, .choices = modes},
    {MT_FIELD(params, x), .label = "places of the bands", .range = {0, 1},
     .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, y), .label = "curves", .range = {0, 1}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, wb_adaptive_anscombe), .label = "white-balance-adaptive transform",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, fix_anscombe_and_nlmeans_norm), .label = "fix bugs of older algorithms",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, use_new_vst), .label = "upgrade profiled transform", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, wavelet_color_mode), .label = "colour mode", .initial = {IN_YUV},
     .choices = colour_modes},
    {MT_FIELD(params, compensate_hilite_pres), .label = "compensate highlight preservation",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {0},
};

/* Only where the user switches the module on may the noise be estimated. It is then stored as
 * numbers, so that darktable gives the same picture. */
static gboolean init_params(const mt_photo *photo, gboolean automatic, void *block)
{
    params *p = block;
    flatten_curves(p->x, p->y, CURVES, BANDS);
    p->compensate_hilite_pres = photo->highlight_guard >= 1;
    noise_level level;
    gboolean is_known = TRUE;
    if (automatic)
        is_known = noise_level_look_up(photo, p->compensate_hilite_pres, &level, NULL);
    else
        level = noise_level_find(photo, p->compensate_hilite_pres);
    set_profile(p, level);
    suit_to_noise(p, p->a[1]);
    if (!is_known)
        p->a[0] = AUTOMATIC_PROFILE; /* for commit_params() to refuse */
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "mode"},
    {.field = "strength"},
    {.field = "overshooting", .when = {"mode", MT_LIST("nlmeans_auto", "wavelets_auto")}},
    {.field = "radius", .when = {"mode", MT_LIST("nlmeans")}},
    {.field = "nbhood", .when = {"mode", MT_LIST("nlmeans", "nlmeans_auto")}},
    {.field = "scattering", .when = {"mode", MT_LIST("nlmeans")}},
    {.field = "central_pixel_weight", .when = {"mode", MT_LIST("nlmeans", "nlmeans_auto")}},
    {.field = "shadows", .when = {"mode", MT_LIST("nlmeans", "wavelets")}},
    {.field = "bias", .when = {"mode", MT_LIST("nlmeans", "wavelets")}},
    {.field = "wavelet_color_mode", .when = {"mode", MT_LIST("wavelets", "wavelets_auto")}},
    {.kind = MT_CONTROL_BANDS,
     .field = "y",
     .positions = "x",
     .names = MT_LIST("all", "R", "G", "B", "", ""),
     .when = {"mode", MT_LIST("wavelets", "wavelets_auto")},
     .and_when = {"wavelet_color_mode", MT_LIST("rgb")}},
    {.kind = MT_CONTROL_BANDS,
     .field = "y",
     .positions = "x",
     .names = MT_LIST("", "", "", "", "brightness", "colour"),
     .when = {"mode", MT_LIST("wavelets", "wavelets_auto")},
     .and_when = {"wavelet_color_mode", MT_LIST("y0u0v0")}},
    {.kind = MT_CONTROL_FOLD, .title = "noise profile"},
    {.field = "compensate_hilite_pres"},
    {.field = "wb_adaptive_anscombe"},
    {.field = "a", .names = MT_LIST("red shot noise", "green shot noise", "blue shot noise")},
    {.field = "b", .names = MT_LIST("red read noise", "green read noise", "blue read noise")},
    {.kind = MT_CONTROL_FOLD, .title = "old edits"},
    {.field = "fix_anscombe_and_nlmeans_norm"},
    {.field = "use_new_vst"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "colour noise only",
     .values = MT_VALUES({"y[28]", "0"}, {"y[29]", "0"}, {"y[30]", "0"}, {"y[31]", "0"},
                         {"y[32]", "0"}, {"y[33]", "0"}, {"y[34]", "0"})},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"noise reduction", "%", MT_GROUP_CORRECT, 30, {0, 200}, "strength", 100, .is_strength = TRUE},
    {0},
};

const mt_description description = {
    .info.name = "denoiseprofile",
    .info.label = "denoise (profiled)",
    .info.purpose = "Removes the noise that the sensor is known to make at each level. Wavelets "
                    "are faster and clear blotches of colour; non-local means keep edges cleaner.",
    .info.version = 12,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.quick_sliders = quick_sliders,
    .init_params = init_params,
    .legacy_params = denoise_legacy_params,
};
