/* Adaptive equalisation: its fields, defaults and panel. */
#include <math.h>
#include <string.h>

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, tiles_x), .label = "tiles across", .initial = {8}, .range = {1, 256},
     .slider = {1, 16}},
    {MT_FIELD(params, tiles_y), .label = "tiles down", .initial = {8}, .range = {1, 256},
     .slider = {1, 16}},
    {MT_FIELD(params, clip_limit), .label = "contrast limit (0 is none)", .initial = {2},
     .range = {0, 65536}, .slider = {1, 8}},
    {MT_FIELD(params, bins), .label = "histogram bins", .initial = {256}, .range = {2, 65536},
     .slider = {16, 1024}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, luma_only), .label = "lightness only", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, sliding), .label = "darktable's old local contrast",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {64}, .range = {0, 512},
     .slider = {0, 256}, .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, slope), .label = "contrast limit", .initial = {1.25}, .range = {0, 256},
     .slider = {1, 3}},
    {0},
};

static const mt_control layout[] = {
    {.field = "tiles_x", .when = {"sliding", MT_LIST("off")}},
    {.field = "tiles_y", .when = {"sliding", MT_LIST("off")}},
    {.field = "clip_limit", .when = {"sliding", MT_LIST("off")}},
    {.field = "bins", .when = {"sliding", MT_LIST("off")}},
    {.field = "luma_only", .when = {"sliding", MT_LIST("off")}},
    {.field = "radius", .when = {"sliding", MT_LIST("on")}},
    {.field = "slope", .when = {"sliding", MT_LIST("on")}},
    {.field = "sliding"},
    {0},
};

/* ---- Old versions. The first is darktable's, and the second Metol's. ---- */

typedef struct {
    double radius, slope;
} params_v1;

/* Version 2 has no place for the old method. No bins mark it, and its two numbers are borrowed. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    const params marked = {.tiles_x = (int)fmin(fmax(o->radius, 0), G_MAXINT16),
                           .clip_limit = (float)fmin(fmax(o->slope, 0), G_MAXINT16)};
    memcpy(next, &marked, offsetof(params, sliding));
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    g_autofree params *p = mt_params_new(&description.info);
    params stored = *p;
    memcpy(&stored, old, offsetof(params, sliding));
    p->sliding = TRUE;
    p->radius = (float)stored.tiles_x;
    p->slope = stored.clip_limit;
    *(params *)next = stored.bins ? stored : *p;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = offsetof(params, sliding), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "clahe",
    .info.label = "adaptive equalisation",
    .info.purpose = "Spreads the tones of each part of the picture over the whole range. It "
                    "brings out detail in flat or unevenly lit pictures, and the limit keeps "
                    "their noise down.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
