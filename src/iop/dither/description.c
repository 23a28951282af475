/* Dither or posterise: its fields, defaults and panel. */
#include "params.h"

static const mt_choice methods[] = {
    {"auto", AUTOMATIC, .label = "diffuse to the output's depth"},
    {"random", RANDOM, .label = "random noise"},
    {"1bit_grey", GREY_1_BIT, .label = "diffuse to black and white"},
    {"2bit_grey", GREY_2_BITS, .label = "diffuse to 2-bit grey"},
    {"4bit_grey", GREY_4_BITS, .label = "diffuse to 4-bit grey"},
    {"6bit_grey", GREY_6_BITS, .label = "diffuse to 6-bit grey"},
    {"1bit_rgb", RGB_1_BIT, .label = "diffuse to 1-bit RGB"},
    {"2bit_rgb", RGB_2_BITS, .label = "diffuse to 2-bit RGB"},
    {"4bit_rgb", RGB_4_BITS, .label = "diffuse to 4-bit RGB"},
    {"8bit_rgb", RGB_8_BITS, .label = "diffuse to 8-bit RGB"},
    {"16bit_rgb", RGB_16_BITS, .label = "diffuse to 16-bit RGB"},
    {"poster_2", POSTER + 1, .label = "posterise to 2 levels"},
    {"poster_3", POSTER + 2, .label = "posterise to 3 levels"},
    {"poster_4", POSTER + 3, .label = "posterise to 4 levels"},
    {"poster_5", POSTER + 4, .label = "posterise to 5 levels"},
    {"poster_6", POSTER + 5, .label = "posterise to 6 levels"},
    {"poster_7", POSTER + 6, .label = "posterise to 7 levels"},
    {"poster_8", POSTER + 7, .label = "posterise to 8 levels"},
    {0},
};

#define UNUSED .flags = (MT_PARAM_NO_EFFECT | MT_PARAM_UNCHECKED)

static const mt_param fields[] = {
    {MT_FIELD(params, dither_type), .label = "method", .initial = {AUTOMATIC}, .choices = methods},
    {MT_FIELD(params, palette), UNUSED},
    {MT_FIELD(params, random.radius), UNUSED},
    {MT_FIELD(params, random.range), UNUSED},
    {MT_FIELD(params, random.damping), .label = "damping", .unit = "dB", .initial = {-100},
     .range = {-1000, 100}, .slider = {-200, 0}},
    {0},
};

static const mt_control layout[] = {
    {.field = "dither_type"},
    {.field = "random.damping", .when = {"dither_type", MT_LIST("random")}},
    {0},
};

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params)},
    {0},
};

const mt_description description = {
    .info.name = "dither",
    .info.label = "dither or posterise",
    .info.purpose = "Hides the bands that smooth gradients get in a file of few bits. It can also "
                    "reduce the picture to a few levels, with dots or as flat areas.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
