/* Colour calibration: its fields, defaults and panel. */
#include <string.h>

#include "metol/photo.h"
#include "metol/tools.h"

#include "light.h"
#include "params.h"

static const mt_choice illuminants[] = {
    {"pipe", PIPE, .label = "same as pipeline (D50)"},
    {"a", A, .label = "A (incandescent)"},
    {"d", DAYLIGHT, .label = "D (daylight)"},
    {"e", E, .label = "E (equi-energy)"},
    {"f", FLUORESCENT, .label = "F (fluorescent)"},
    {"led", LED, .label = "LED"},
    {"bb", BLACK_BODY, .label = "Planckian (black body)"},
    {"custom", CUSTOM},
    {"detect_surfaces", SURFACES, .label = "detected from surfaces",
     .is_offered = mt_is_never_offered},
    {"detect_edges", EDGES, .label = "detected from edges", .is_offered = mt_is_never_offered},
    {"camera", CAMERA, .label = "as shot in camera"},
    {0},
};
static const mt_choice tubes[] = {{"f1", 0, .label = "F1 (daylight, 6430 K)"},
                                  {"f2", 1, .label = "F2 (cool white, 4230 K)"},
                                  {"f3", 2, .label = "F3 (white, 3450 K)"},
                                  {"f4", 3, .label = "F4 (warm white, 2940 K)"},
                                  {"f5", 4, .label = "F5 (daylight, 6350 K)"},
                                  {"f6", 5, .label = "F6 (light white, 4150 K)"},
                                  {"f7", 6, .label = "F7 (D65, 6500 K)"},
                                  {"f8", 7, .label = "F8 (D50, 5000 K)"},
                                  {"f9", 8, .label = "F9 (cool white, 4150 K)"},
                                  {"f10", 9, .label = "F10 (narrow, 5000 K)"},
                                  {"f11", 10, .label = "F11 (narrow, 4000 K)"},
                                  {"f12", 11, .label = "F12 (narrow, 3000 K)"},
                                  {0}};
static const mt_choice leds[] = {
    {"b1", 0, .label = "B1 (2733 K)"},         {"b2", 1, .label = "B2 (2998 K)"},
    {"b3", 2, .label = "B3 (4103 K)"},         {"b4", 3, .label = "B4 (5109 K)"},
    {"b5", 4, .label = "B5 (6598 K)"},         {"bh1", 5, .label = "BH1 (hybrid, 2851 K)"},
    {"rgb1", 6, .label = "RGB1 (2840 K)"},     {"v1", 7, .label = "V1 (violet, 2724 K)"},
    {"v2", 8, .label = "V2 (violet, 4070 K)"}, {0}};
static const mt_choice adaptations[] = {
    {"linear_bradford", LINEAR_BRADFORD, .label = "linear Bradford"},
    {"cat16", CAT16, .label = "CAT16"},
    {"full_bradford", FULL_BRADFORD, .label = "non-linear Bradford"},
    {"xyz", XYZ, .label = "XYZ"},
    {"rgb", RGB, .label = "none (bypass)"},
    {0},
};
static const mt_choice versions[] = {{"v_1", 0, .label = "version 1 (2020)"},
                                     {"v_2", 1, .label = "version 2 (2021)"},
                                     {"v_3", 2, .label = "version 3 (2021)"},
                                     {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, red), .label = "output red", .initial = {1, 0, 0}, .range = {-2, 2}},
    {MT_FIELD(params, green), .label = "output green", .initial = {0, 1, 0}, .range = {-2, 2}},
    {MT_FIELD(params, blue), .label = "output blue", .initial = {0, 0, 1}, .range = {-2, 2}},
    {MT_FIELD(params, saturation), .label = "colourfulness", .range = {-2, 2}, .slider = {-1, 1}},
    {MT_FIELD(params, lightness), .label = "brightness", .range = {-2, 2}, .slider = {-1, 1}},
    {MT_FIELD(params, grey), .label = "grey", .range = {-2, 2}, .slider = {0, 1}},
    {MT_FIELD(params, normalize_R), .label = "normalise red", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_G), .label = "normalise green", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_B), .label = "normalise blue", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_sat), .label = "normalise colourfulness", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_light), .label = "normalise brightness", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, normalize_grey), .label = "normalise grey", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, illuminant), .label = "illuminant", .initial = {DAYLIGHT},
     .choices = illuminants, .flags = MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, illum_fluo), .label = "tube", .initial = {2}, .choices = tubes,
     .flags = MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, illum_led), .label = "LED", .initial = {4}, .choices = leds,
     .flags = MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, adaptation), .label = "adaptation", .initial = {CAT16},
     .choices = adaptations, .flags = MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, x), .label = "illuminant x", .initial = {0.333}, .range = {0, 1},
     .slider = {0.25, 0.5}, .flags = MT_PARAM_UNCHECKED | MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, y), .label = "illuminant y", .initial = {0.333}, .range = {0, 1},
     .slider = {0.25, 0.45}, .flags = MT_PARAM_UNCHECKED | MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, temperature), .label = "illuminant's temperature", .unit = "K",
     .initial = {5003}, .range = {1667, 25000}, .slider = {3000, 7000},
     .flags = MT_PARAM_UNCHECKED | MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, gamut), .label = "gamut compression", .initial = {1}, .range = {0, 12},
     .slider = {0, 4}},
    {MT_FIELD(params, clip), .label = "clip negative RGB from gamut", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, version), .label = "algorithm", .initial = {2}, .choices = versions},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    if (photo->has_matrix)
        light_from_camera(photo, block);
    else
        ((params *)block)->illuminant = PIPE;
    return photo->has_matrix;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_LIGHT},
    {.kind = MT_CONTROL_FOLD, .title = "illuminant"},
    {.field = "adaptation"},
    {.field = "illuminant",
     .when = {"adaptation", MT_LIST("linear_bradford", "cat16", "full_bradford", "xyz")}},
    {.field = "illum_fluo",
     .when = {"illuminant", MT_LIST("f")},
     .and_when = {"adaptation", MT_LIST("linear_bradford", "cat16", "full_bradford", "xyz")}},
    {.field = "illum_led",
     .when = {"illuminant", MT_LIST("led")},
     .and_when = {"adaptation", MT_LIST("linear_bradford", "cat16", "full_bradford", "xyz")}},
    {.field = "temperature",
     .when = {"illuminant", MT_LIST("d", "bb")},
     .and_when = {"adaptation", MT_LIST("linear_bradford", "cat16", "full_bradford", "xyz")}},
    {.field = "x",
     .when = {"illuminant", MT_LIST("custom")},
     .and_when = {"adaptation", MT_LIST("linear_bradford", "cat16", "full_bradford", "xyz")}},
    {.field = "y",
     .when = {"illuminant", MT_LIST("custom")},
     .and_when = {"adaptation", MT_LIST("linear_bradford", "cat16", "full_bradford", "xyz")}},
    {.field = "gamut"},
    {.field = "clip"},
    {.kind = MT_CONTROL_FOLD, .title = "channels"},
    {.kind = MT_CONTROL_HEADING, .title = "output red"},
    {.field = "red", .names = MT_LIST("input R", "input G", "input B")},
    {.field = "normalize_R"},
    {.kind = MT_CONTROL_HEADING, .title = "output green"},
    {.field = "green", .names = MT_LIST("input R", "input G", "input B")},
    {.field = "normalize_G"},
    {.kind = MT_CONTROL_HEADING, .title = "output blue"},
    {.field = "blue", .names = MT_LIST("input R", "input G", "input B")},
    {.field = "normalize_B"},
    {.kind = MT_CONTROL_FOLD, .title = "colourfulness"},
    {.field = "saturation", .names = MT_LIST("input R", "input G", "input B")},
    {.field = "normalize_sat"},
    {.field = "version"},
    {.kind = MT_CONTROL_FOLD, .title = "brightness"},
    {.field = "lightness", .names = MT_LIST("input R", "input G", "input B")},
    {.field = "normalize_light"},
    {.kind = MT_CONTROL_FOLD, .title = "black and white"},
    {.field = "grey", .names = MT_LIST("input R", "input G", "input B")},
    {.field = "normalize_grey"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "black and white, neutral", .values = MT_VALUES({"grey", "0.25,0.68,0.07,0"})},
    {.name = "black and white, orange filter", .values = MT_VALUES({"grey", "0.7,0.4,-0.1,0"})},
    {.name = "black and white, red filter", .values = MT_VALUES({"grey", "1.1,0.1,-0.2,0"})},
    {.name = "black and white, green filter", .values = MT_VALUES({"grey", "0.1,0.9,0,0"})},
    /* The films' weights are darktable's. */
    {.name = "black and white, Ilford HP5+",
     .values = MT_VALUES({"grey", "0.253,0.26,0.487,0"}, {"normalize_grey", "on"})},
    {.name = "black and white, Ilford FP4+",
     .values = MT_VALUES({"grey", "0.241,0.221,0.537,0"}, {"normalize_grey", "on"})},
    {.name = "black and white, Ilford Delta 100",
     .values = MT_VALUES({"grey", "0.246,0.254,0.501,0"}, {"normalize_grey", "on"})},
    {.name = "black and white, Fuji Acros 100",
     .values = MT_VALUES({"grey", "0.333,0.313,0.353,0"}, {"normalize_grey", "on"})},
    {.name = "swap red and blue", .values = MT_VALUES({"red", "0,0,1,0"}, {"blue", "1,0,0,0"})},
    {0},
};

/* ---- Its role in the edit ---- */

static mt_adapts_to get_light(const void *block, mt_light *light)
{
    const double daylight_tint = 3.2; /* daylight is slightly greener than a black body */
    const params *p = block;
    if (p->adaptation == RGB || p->illuminant == PIPE)
        return MT_ADAPTS_TO_NOTHING;
    if (p->illuminant == CAMERA)
        return MT_ADAPTS_TO_CAMERA;
    if (p->illuminant == DAYLIGHT || p->illuminant == BLACK_BODY)
        *light = mt_light_of_kelvin(p->temperature, p->illuminant == DAYLIGHT ? daylight_tint : 0);
    else
        *light = mt_light_at(p->x, p->y);
    return MT_ADAPTS_TO_LIGHT;
}

static void set_light(void *block, const mt_light *light)
{
    params *p = block;
    p->illuminant = light ? CUSTOM : PIPE;
    if (!light)
        return;
    if (p->adaptation == RGB)
        p->adaptation = CAT16;
    p->x = (float)CLAMP(light->x, 0.01, 0.9);
    p->y = (float)CLAMP(light->y, 0.01, 0.9);
    p->temperature = (float)light->kelvin;
}

static const mt_adaptation_role adaptation = {.get = get_light, .set = set_light};

/* ---- Old versions ---- */

/* Versions 1 and 2 end before the field `version`. */
#define OLD_SIZE offsetof(params, version)

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    memcpy(next, old, OLD_SIZE);
    const gboolean always = TRUE;
    memcpy((char *)next + offsetof(params, normalize_grey), &always, sizeof always);
}

/* The colourfulness of red and of blue were stored the other way round. */
static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, OLD_SIZE);
    const float red = p->saturation[2];
    p->saturation[2] = p->saturation[0];
    p->saturation[0] = red;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = OLD_SIZE, .lift = lift_v1},
    {.version = 2, .size = OLD_SIZE, .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "channelmixerrgb",
    .info.label = "colour calibration",
    .info.purpose = "Adapts to the scene's light, and mixes the channels. This is where to make a "
                    "lamp or the shade look neutral, or to mix a black and white.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.further_instance = MT_VALUES({"illuminant", "pipe"}),
    .info.roles.adaptation = &adaptation,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
