/* Filmic RGB: its fields, defaults and panel. */
#include "kernels/maths.h"
#include "metol/photo.h"

#include "params.h"
#include "rebuild.h"

static const mt_choice norms[] = {{"none", NO_NORM, .label = "not preserved"},
                                  {"max", MAX_RGB, .label = "max RGB"},
                                  {"luminance", LUMINANCE, .label = "luminance Y"},
                                  {"power", POWER, .label = "RGB power norm"},
                                  {"length", LENGTH, .label = "RGB Euclidean norm"},
                                  {"length_legacy", OLD_LENGTH, .label = "Euclidean norm (legacy)"},
                                  {0}};
static const mt_choice sciences[] = {
    {"v7", SCIENCE_V7, .label = "v7 (2023)"}, {"v6", SCIENCE_V6, .label = "v6 (2022)"},
    {"v5", SCIENCE_V5, .label = "v5 (2021)"}, {"v4", SCIENCE_V4, .label = "v4 (2020)"},
    {"v3", SCIENCE_V3, .label = "v3 (2019)"}, {0}};
static const mt_choice noises[] = {
    {"uniform", NOISE_UNIFORM},
    {"gaussian", NOISE_GAUSSIAN, .label = "Gaussian"},
    {"poissonian", NOISE_POISSON, .label = "Poissonian"},
    {0},
};
static const mt_choice bends[] = {
    {"hard", BEND_HARD}, {"soft", BEND_SOFT}, {"safe", BEND_SAFE}, {0}};
static const mt_choice splines[] = {
    {"v3", SPLINE_2021}, {"v2", SPLINE_2020}, {"v1", SPLINE_2019}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, grey_point_source), .label = "middle-grey luminance", .unit = "%",
     .initial = {18.45}, .range = {0, 100}, .slider = {4, 36}},
    {MT_FIELD(params, black_point_source), .label = "black relative exposure", .unit = "EV",
     .initial = {-8}, .range = {-16, -0.1}, .slider = {-14, -3}},
    {MT_FIELD(params, white_point_source), .label = "white relative exposure", .unit = "EV",
     .initial = {4}, .range = {0, 16}, .slider = {2, 8}},
    {MT_FIELD(params, reconstruct_threshold), .label = "reconstruction: threshold", .unit = "EV",
     .range = {-6, 6}},
    {MT_FIELD(params, reconstruct_feather), .label = "reconstruction: transition", .unit = "EV",
     .initial = {3}, .range = {0.25, 6}},
    {MT_FIELD(params, reconstruct_bloom_vs_details), .label = "reconstruction: bloom ↔ reconstruct",
     .unit = "%", .initial = {100}, .range = {-100, 100}},
    {MT_FIELD(params, reconstruct_grey_vs_color),
     .label = "reconstruction: grey ↔ colourful details", .unit = "%", .initial = {100},
     .range = {-100, 100}},
    {MT_FIELD(params, reconstruct_structure_vs_texture),
     .label = "reconstruction: structure ↔ texture", .unit = "%", .range = {-100, 100}},
    {MT_FIELD(params, security_factor), .label = "dynamic range scaling", .range = {-50, 200},
     .flags = MT_PARAM_NO_EFFECT, .unit = "%", .slider = {-50, 50}},
    {MT_FIELD(params, grey_point_target), .label = "target middle grey", .unit = "%",
     .initial = {18.45}, .range = {0.1, 50}, .slider = {10, 30}},
    {MT_FIELD(params, black_point_target), .label = "target black luminance", .unit = "%",
     .initial = {0.01517634}, .range = {0, 20}, .slider = {0, 1}},
    {MT_FIELD(params, white_point_target), .label = "target white luminance", .unit = "%",
     .initial = {100}, .range = {0, 1600}, .slider = {80, 100}},
    {MT_FIELD(params, output_power), .label = "hardness", .initial = {4}, .range = {1, 10},
     .slider = {2, 7}},
    {MT_FIELD(params, latitude), .label = "linear region", .unit = "%", .initial = {0.01},
     .range = {0, 100}, .slider = {0.01, 90}},
    {MT_FIELD(params, contrast), .label = "contrast", .initial = {1}, .range = {0, 100},
     .slider = {0.5, 3}},
    {MT_FIELD(params, saturation), .label = "extreme saturation", .unit = "%", .range = {-200, 200},
     .slider = {-50, 50}},
    {MT_FIELD(params, balance), .label = "shadows ↔ highlights", .unit = "%", .range = {-50, 50}},
    {MT_FIELD(params, noise_level), .label = "reconstruction: noise", .initial = {0.2},
     .range = {0, 6}, .slider = {0, 1}},
    {MT_FIELD(params, preserve_color), .label = "chrominance", .initial = {POWER},
     .choices = norms},
    {MT_FIELD(params, version), .label = "colour science", .initial = {SCIENCE_V7},
     .choices = sciences},
    {MT_FIELD(params, auto_hardness), .label = "auto adjust hardness", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, custom_grey), .label = "use custom middle-grey values",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, high_quality_reconstruction), .label = "reconstruction: iterations",
     .initial = {1}, .range = {0, MOST_PASSES - 1}, .slider = {0, 3}},
    {MT_FIELD(params, noise_distribution), .label = "reconstruction: type of noise",
     .initial = {NOISE_GAUSSIAN}, .choices = noises},
    {MT_FIELD(params, shadows), .label = "contrast in shadows", .choices = bends},
    {MT_FIELD(params, highlights), .label = "contrast in highlights", .choices = bends},
    {MT_FIELD(params, compensate_icc_black), .flags = MT_PARAM_SWITCH | MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, spline_version), .label = "spline handling", .initial = {SPLINE_2021},
     .choices = splines},
    {MT_FIELD(params, enable_highlight_reconstruction), .label = "enable highlight reconstruction",
     .flags = MT_PARAM_SWITCH},
    {0},
};

/* The range follows the exposure that a raw file gets, and the hardness puts grey on the diagonal.
 */
static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    if (photo->has_matrix) {
        const double bias = fabs(photo->exposure_bias) <= 5 ? photo->exposure_bias : 0;
        const float exposure = 0.7f - (float)bias;
        p->black_point_source += 0.5f * exposure;
        p->white_point_source += 0.8f * exposure;
        p->output_power = mt_clamp(
            (float)(log(MIDDLE_GREY) / log(-p->black_point_source / scene_stops(p))), 1, 10);
    }
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_RESPONSE},
    {.field = "grey_point_source", .when = {"custom_grey", MT_LIST("on")}},
    {.field = "white_point_source"},
    {.field = "black_point_source"},
    {.field = "security_factor"},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("levels")},
    {.field = "contrast"},
    {.field = "output_power", .when = {"auto_hardness", MT_LIST("off")}},
    {.field = "latitude"},
    {.field = "balance"},
    {.field = "saturation",
     .title = "highlights saturation mix",
     .when = {"version", MT_LIST("v7")}},
    {.field = "saturation", .when = {"version", MT_LIST("v6", "v3")}},
    {.field = "saturation",
     .title = "mid-tones saturation",
     .when = {"version", MT_LIST("v5", "v4")}},
    {.kind = MT_CONTROL_FOLD, .title = "reconstruction"},
    {.field = "enable_highlight_reconstruction"},
    {.field = "reconstruct_threshold", .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "reconstruct_feather", .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "reconstruct_structure_vs_texture",
     .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "reconstruct_bloom_vs_details",
     .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "reconstruct_grey_vs_color",
     .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "noise_level", .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "noise_distribution", .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.field = "high_quality_reconstruction",
     .when = {"enable_highlight_reconstruction", MT_LIST("on")}},
    {.kind = MT_CONTROL_FOLD, .title = "display"},
    {.field = "black_point_target"},
    {.field = "grey_point_target", .when = {"custom_grey", MT_LIST("on")}},
    {.field = "white_point_target"},
    {.kind = MT_CONTROL_FOLD, .title = "options"},
    {.field = "version"},
    {.field = "preserve_color", .when = {"version", MT_LIST("v6", "v5", "v4", "v3")}},
    {.field = "spline_version"},
    {.field = "highlights"},
    {.field = "shadows"},
    {.field = "custom_grey"},
    {.field = "auto_hardness"},
    {0},
};

const mt_description description = {
    .info.name = "filmicrgb",
    .info.label = "filmic RGB",
    .info.purpose = "Fits the scene's light between a chosen black and white to the display, as "
                    "film does. It is a tone mapper: use it instead of sigmoid or AgX, and set "
                    "the exposure for the mid-tones first.",
    .info.version = 6,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_TONE_MAPPER,
    .info.layout = layout,
    .info.pickers = pickers,
    .info.follow_up = follow_up,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
