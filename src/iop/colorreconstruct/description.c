/* Colour reconstruction: its fields, defaults and panel. */
#include <string.h>

#include "params.h"

static const mt_choice precedences[] = {
    {"none", PREFERS_NOTHING, .label = "none"},
    {"chroma", PREFERS_CHROMA, .label = "saturated colours"},
    {"hue", PREFERS_HUE, .label = "one hue"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, threshold), .label = "threshold", .initial = {100}, .range = {1, 1000},
     .slider = {50, 150}},
    {MT_FIELD(params, spatial), .label = "spatial extent", .unit = "px", .initial = {400},
     .range = {-1e5, 1e5}, .slider = {0, 1000}},
    {MT_FIELD(params, range), .label = "range extent", .initial = {10}, .range = {-1e4, 1e4},
     .slider = {0, 50}},
    {MT_FIELD(params, hue), .label = "hue", .initial = {0.66}, .range = {0, 1}, MT_TURNS_IN_DEGREES,
     .flags = MT_PARAM_HSL_HUE},
    {MT_FIELD(params, precedence), .label = "precedence", .choices = precedences,
     .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_control layout[] = {
    {.field = "threshold"},
    {.field = "spatial"},
    {.field = "range"},
    {.field = "precedence"},
    {.field = "hue", .when = {"precedence", MT_LIST("hue")}},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float threshold, spatial, range;
    int precedence;
} params_v2;

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, offsetof(params, hue));
    p->hue = 0.66f;
    p->precedence = ((const params_v2 *)old)->precedence;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params_v2, precedence)},
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "colorreconstruct",
    .info.label = "colour reconstruction",
    .info.purpose = "Gives blown highlights the colour of the bright areas around them. It leaves "
                    "their lightness as it is.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
