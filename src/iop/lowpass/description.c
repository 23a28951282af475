/* Low pass: its fields, defaults and panel. */
#include <string.h>

#include "params.h"

static const mt_choice orders[] = {
    {"blur", 0}, {"first_derivative", 1}, {"second_derivative", 2}, {0}};
static const mt_choice blurs[] = {
    {"gaussian", GAUSSIAN, .label = "Gaussian"},
    {"bilateral", BILATERAL, .label = "bilateral filter"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, order), .label = "order of the Gaussian", .choices = orders,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {10},
     .range = {-1e4, 1e4}, .slider = {0.1, 500}},
    {MT_FIELD(params, contrast), .label = "contrast", .initial = {1}, .range = {-100, 100},
     .slider = {-3, 3}},
    {MT_FIELD(params, brightness), .label = "brightness", .range = {-100, 100}, .slider = {-3, 3}},
    {MT_FIELD(params, saturation), .label = "saturation", .initial = {1}, .range = {-100, 100},
     .slider = {-3, 3}},
    {MT_FIELD(params, lowpass_algo), .label = "soften with", .choices = blurs,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, unbound), .label = "keep values past the limits of Lab", .initial = {1},
     .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.field = "radius"},
    {.field = "lowpass_algo"},
    {.field = "contrast"},
    {.field = "brightness"},
    {.field = "saturation"},

    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("order", "unbound")},
    {0},
};

static const mt_preset presets[] = {
    {"inverted grey, for an overlay",
     MT_VALUES({"radius", "60"}, {"contrast", "-0.7"}, {"saturation", "0"})},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    int order;
    float radius, contrast, saturation;
} params_v1;

/* Version 2 lacks the last field. A negative radius chooses the bilateral filter. */
typedef struct {
    int order;
    float radius, contrast, brightness, saturation;
    int unbound;
} params_v3;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    const params_v3 p = {.order = o->order,
                         .radius = o->radius,
                         .contrast = o->contrast,
                         .saturation = o->saturation};
    memcpy(next, &p, offsetof(params_v3, unbound));
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    params *p = memcpy(next, old, offsetof(params_v3, unbound));
    p->radius = fabsf(o->radius);
    p->lowpass_algo = o->radius < 0 ? BILATERAL : GAUSSIAN;
    p->unbound = o->unbound;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = offsetof(params_v3, unbound)},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {0},
};

const mt_description description = {
    .info.name = "lowpass",
    .info.label = "low pass",
    .info.purpose = "Blurs the picture, and then changes its contrast, brightness and saturation. "
                    "It is mostly blended, for a glow or to even out the light.",
    .info.version = 4,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.layout = layout,
    .info.presets = presets,
    .legacy_params = legacy_params,
};
