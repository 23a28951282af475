/* Vignetting: its fields, defaults and panel. */
#include <string.h>

#include "metol/tools.h"

#include "params.h"

static const mt_choice dithers[] = {
    {"off", 0}, {"8bit", 1, .label = "8-bit output"}, {"16bit", 2, .label = "16-bit output"}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, scale), .label = "fall-off start", .unit = "%", .initial = {80},
     .range = {0, 200}},
    {MT_FIELD(params, falloff_scale), .label = "fall-off radius", .unit = "%", .initial = {50},
     .range = {0, 200}},
    {MT_FIELD(params, brightness), .label = "brightness", .initial = {-0.5}, .range = {-1, 1}},
    {MT_FIELD(params, saturation), .label = "saturation", .initial = {-0.5}, .range = {-2, 2},
     .slider = {-1, 1}},
    {MT_FIELD(params, center.x), .label = "horizontal centre", .range = {-1, 1}},
    {MT_FIELD(params, center.y), .label = "vertical centre", .range = {-1, 1}},
    {MT_FIELD(params, autoratio), .label = "automatic ratio", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, whratio), .label = "width/height ratio", .initial = {1}, .range = {0, 2}},
    {MT_FIELD(params, shape), .label = "shape", .initial = {1}, .range = {0, 5}},
    {MT_FIELD(params, dithering), .label = "dithering", .choices = dithers},
    {MT_FIELD(params, unbound), .label = "leave unclipped", .initial = {1},
     .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_HANDLES},
    {.field = "brightness"},
    {.field = "saturation"},
    {.field = "scale"},
    {.field = "falloff_scale"},
    {.field = "center.x"},
    {.field = "center.y"},
    {.field = "autoratio"},
    {.field = "whratio", .when = {"autoratio", MT_LIST("off")}},
    {.field = "shape"},
    {.field = "dithering"},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("unbound")},
    {0},
};

static const mt_preset presets[] = {
    {.name = "gentle",
     .values = MT_VALUES({"scale", "60"}, {"falloff_scale", "80"}, {"brightness", "-0.3"},
                         {"saturation", "0"}, {"autoratio", "on"})},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"vignette",
     "%",
     MT_GROUP_EFFECT,
     10,
     {-100, 100},
     "brightness",
     100,
     .start = MT_VALUES({"scale", "60"}, {"falloff_scale", "80"}, {"saturation", "0"},
                        {"autoratio", "on"})},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    double scale, falloff_scale, strength, uniformity, bsratio;
    gboolean invert_falloff, invert_saturation;
    double x, y;
} params_v1;

/* Versions 2 and 3 are the beginning of the present one. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    const double brightness = (MAX(o->bsratio, 0) - 1) * o->strength / 100;
    const double saturation = -(MIN(o->bsratio, 0) + 1) * o->strength / 100;
    const params p = {(float)o->scale,
                      (float)o->falloff_scale,
                      (float)(o->invert_falloff ? -brightness : brightness),
                      (float)(o->invert_saturation ? -2 * saturation : saturation),
                      {(float)o->x, (float)o->y},
                      .autoratio = TRUE,
                      .whratio = 1,
                      .shape = 1};
    memcpy(next, &p, offsetof(params, dithering));
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = offsetof(params, dithering)},
    {.version = 3, .size = offsetof(params, unbound)},
    {0},
};

const mt_description description = {
    .info.name = "vignette",
    .info.label = "vignetting",
    .info.purpose = "Darkens or lightens the edges of the cropped picture, and drains their "
                    "colour, to lead the eye inwards. To remove a lens's vignetting, use lens "
                    "correction.",
    .info.version = 4,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPENDS_ON_CROP,
    .info.layout = layout,
    .info.presets = presets,
    .info.quick_sliders = quick_sliders,
    .info.roles.handles = &handles,
    .legacy_params = legacy_params,
};
