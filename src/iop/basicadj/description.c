/* Basic adjustments: its fields, defaults and panel. */
#include <string.h>

#include "metol/norm.h"
#include "metol/reading.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, black_point), .label = "black level correction", .range = {-10, 10},
     .slider = {-0.1, 0.1}},
    {MT_FIELD(params, exposure), .label = "exposure", .unit = "EV", .range = {-32, 32},
     .slider = {-4, 4}},
    {MT_FIELD(params, hlcompr), .label = "highlight compression", .range = {-1e4, 1e4},
     .slider = {0, 100}},
    {MT_FIELD(params, hlcomprthresh), .label = "start of the compression", .range = {-700, 700},
     .slider = {0, 100}},
    {MT_FIELD(params, contrast), .label = "contrast", .range = {-1, 20}, .slider = {-1, 1}},
    {MT_FIELD(params, preserve_colors), .label = "preserve colours", .initial = {MT_NORM_LUMINANCE},
     .choices = mt_norm_choices},
    {MT_FIELD(params, middle_grey), .label = "middle grey", .unit = "%",
     .initial = {100 * USUAL_GREY}, .range = {-1e4, 1e4}, .slider = {0.05, 100}},
    {MT_FIELD(params, brightness), .label = "brightness", .range = {-20, 20}, .slider = {-1, 1}},
    {MT_FIELD(params, saturation), .label = "saturation", .range = {-100, 100}, .slider = {-1, 1}},
    {MT_FIELD(params, vibrance), .label = "vibrance", .range = {-10, 10}, .slider = {-1, 1}},
    {MT_FIELD(params, clip), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static const mt_control layout[] = {
    {.field = "black_point"},
    {.field = "exposure"},
    {.field = "hlcompr"},
    {.field = "contrast"},
    {.field = "preserve_colors"},
    {.field = "middle_grey"},
    {.field = "brightness"},
    {.field = "saturation"},
    {.field = "vibrance"},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("hlcomprthresh")},
    {0},
};

static void pick_grey(void *block, const mt_reading *reading)
{
    ((params *)block)->middle_grey = 100 * mt_reading_luminance(reading, reading->mean);
}

static const mt_picker pickers[] = {
    {"grey", NULL, "Turns the contrast about an area", pick_grey, .beside = "middle_grey"},
    {0},
};

/* Version 1 has `clip` in the place of `vibrance`. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = next;
    memcpy(p, old, offsetof(params, clip));
    p->clip = p->vibrance;
    p->vibrance = 0;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, clip), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "basicadj",
    .info.label = "basic adjustments",
    .info.purpose = "Exposure, contrast, brightness and saturation in one module. Exposure and "
                    "colour balance RGB have replaced it.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
