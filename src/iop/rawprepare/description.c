/* Raw black/white point: its fields, defaults and panel. */
#include "metol/photo.h"

#include "params.h"

static const mt_choice flat_fields[] = {
    {"off", FALSE, .label = "disabled"}, {"embedded", TRUE, .label = "embedded map"}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, left), .label = "crop left", .unit = "px", .range = {0, 65535},
     .slider = {0, 256}},
    {MT_FIELD(params, top), .label = "crop top", .unit = "px", .range = {0, 65535},
     .slider = {0, 256}},
    {MT_FIELD(params, right), .label = "crop right", .unit = "px", .range = {0, 65535},
     .slider = {0, 256}},
    {MT_FIELD(params, bottom), .label = "crop bottom", .unit = "px", .range = {0, 65535},
     .slider = {0, 256}},
    {MT_FIELD(params, raw_black_level_separate), .label = "black levels", .range = {0, 65535},
     .slider = {0, 4096}},
    {MT_FIELD(params, raw_white_point), .label = "white point", .initial = {65535},
     .range = {0, 65535}, .slider = {4096, 16384}},
    {MT_FIELD(params, flat_field), .label = "flat field correction", .choices = flat_fields},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    p->left = photo->usable.x;
    p->top = photo->usable.y;
    p->right = photo->pixels.width - p->left - photo->usable.width;
    p->bottom = photo->pixels.height - p->top - photo->usable.height;
    for (int site = 0; site < 4; site++)
        p->raw_black_level_separate[site] = (guint16)photo->black[site];
    p->raw_white_point = (guint16)photo->white;
    p->flat_field = photo->gain_maps[0].gains != NULL;
    return !photo->is_picture;
}

static const mt_control layout[] = {
    {.field = "raw_black_level_separate",
     .names = MT_LIST("black level 0", "black level 1", "black level 2", "black level 3")},
    {.field = "raw_white_point"},
    {.field = "flat_field"},
    {.kind = MT_CONTROL_FOLD, .title = "margins"},
    {.field = "left"},
    {.field = "top"},
    {.field = "right"},
    {.field = "bottom"},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    int left, top, right, bottom;
    guint16 raw_black_level_separate[4];
    guint16 raw_white_point;
} params_v1;

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1)},
    {0},
};

const mt_description description = {
    .info.name = "rawprepare",
    .info.label = "raw black/white point",
    .info.purpose = "Crops the sensor and scales its counts to 0..1. Its levels are the camera's, "
                    "and seldom need changing.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_FRAMING,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
