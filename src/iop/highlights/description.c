/* Highlight reconstruction: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"
#include "metol/photo.h"

#include "method.h"
#include "params.h"

static const mt_choice modes[] = {
    {"opposed", OPPOSED, .label = "inpaint opposed"},
    {"clip", CLIP, .label = "clip highlights"},
    {"lch", LCH, .label = "reconstruct in LCh"},
    {"segments", SEGMENTS, .label = "segmentation based"},
    {"inpaint", INPAINT, .label = "reconstruct colour"},
    {"laplacian", LAPLACIAN, .label = "guided Laplacians"},
    {0},
};

static const mt_choice rebuild_modes[] = {
    {"off", REBUILD_OFF},
    {"generic", REBUILD_GENERIC},
    {"generic_flat", REBUILD_GENERIC_FLAT, .label = "flat generic"},
    {"small", REBUILD_SMALL, .label = "small segments"},
    {"small_flat", REBUILD_SMALL_FLAT, .label = "flat small segments"},
    {"large", REBUILD_LARGE, .label = "large segments"},
    {"large_flat", REBUILD_LARGE_FLAT, .label = "flat large segments"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "method", .initial = {OPPOSED}, .choices = modes},
    {MT_FIELD(params, blendL), .initial = {1}, .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, blendC), .range = {0, 1}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, strength), .label = "strength", .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, clip), .label = "clipping threshold", .initial = {1}, .range = {0, 2},
     .slider = {0.5, 1.2}},
    {MT_FIELD(params, noise_level), .label = "noise level", .range = {0, 0.5}},
    {MT_FIELD(params, iterations), .label = "iterations", .initial = {30},
     .range = {1, MOST_ITERATIONS}, .slider = {1, 40},
     .flags = MT_PARAM_UNCHECKED | MT_PARAM_COSTLY},
    {MT_FIELD(params, scales), .label = "diameter (power of 2)", .initial = {6},
     .range = {0, MOST_SCALES}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, candidating), .label = "candidating", .initial = {0.4}, .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, combine), .label = "combine", .initial = {2}, .range = {0, 8},
     .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, recovery), .label = "rebuild", .choices = rebuild_modes},
    {MT_FIELD(params, solid_color), .label = "inpaint a flat colour", .range = {0, 1},
     .flags = MT_PARAM_UNCHECKED, MT_IN_PERCENT},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    ((params *)block)->clip = (float)photo->linear_limit;
    return !photo->is_picture && (photo->cfa.period || photo->pixels.channels == 3);
}

static const mt_control layout[] = {
    {.field = "mode"},
    {.field = "clip"},
    {.field = "combine", .when = {"mode", MT_LIST("segments")}},
    {.field = "candidating", .when = {"mode", MT_LIST("segments")}},
    {.field = "recovery", .when = {"mode", MT_LIST("segments")}},
    {.field = "strength",
     .when = {"mode", MT_LIST("segments")},
     .and_when = {"recovery", MT_LIST("generic", "generic_flat", "small", "small_flat", "large",
                                      "large_flat")}},
    {.field = "iterations", .when = {"mode", MT_LIST("laplacian")}},
    {.field = "scales", .when = {"mode", MT_LIST("laplacian")}},
    {.field = "solid_color", .when = {"mode", MT_LIST("laplacian")}},
    {.field = "noise_level", .when = {"mode", MT_LIST("segments", "laplacian")}},
    {0},
};

/* ---- Old versions ---- */

MT_DEFINE_APPENDING(lift_v1, params, V1_SIZE, V2_SIZE, .clip = 1)

MT_DEFINE_APPENDING(lift_v2, params, V2_SIZE, V3_SIZE, .iterations = 1, .scales = 5,
                    .candidating = 0.4f, .combine = 2)

/* The place of `strength` held an unused hue weight. */
static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    memcpy(next, old, V3_SIZE);
    ((params *)next)->strength = 0;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = V1_SIZE, .lift = lift_v1},
    {.version = 2, .size = V2_SIZE, .lift = lift_v2},
    {.version = 3, .size = V3_SIZE, .lift = lift_v3},
    {0},
};

const mt_description description = {
    .info.name = "highlights",
    .info.label = "highlight reconstruction",
    .info.purpose = "Gives a believable colour to what the sensor clipped. Lower the threshold if "
                    "blown areas keep a magenta cast.",
    .info.version = 4,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
