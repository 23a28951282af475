/* Rotate and perspective: its fields, defaults and panel. */
#include <string.h>

#include "metol/photo.h"

#include "params.h"

enum {
    CROP_OFF,
    CROP_LARGEST,
    CROP_ASPECT
};

static const mt_choice models[] = {{"generic", GENERIC}, {"specific", SPECIFIC}, {0}};
static const mt_choice crops[] = {{"off", CROP_OFF},
                                  {"largest", CROP_LARGEST, .label = "largest area"},
                                  {"aspect", CROP_ASPECT, .label = "original format"},
                                  {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, rotation), .label = "rotation", .unit = "°", .range = {-180, 180},
     .slider = {-10, 10}},
    {MT_FIELD(params, lensshift_v), .label = "lens shift (vertical)", .range = {-2, 2},
     .slider = {-1, 1}},
    {MT_FIELD(params, lensshift_h), .label = "lens shift (horizontal)", .range = {-2, 2},
     .slider = {-1, 1}},
    {MT_FIELD(params, shear), .label = "shear", .range = {-0.5, 0.5}, .slider = {-0.2, 0.2}},
    {MT_FIELD(params, f_length), .label = "focal length", .unit = "mm",
     .initial = {GENERIC_FOCAL_LENGTH}, .range = {0, 1e6}, .slider = {10, 300}},
    {MT_FIELD(params, crop_factor), .label = "crop factor", .initial = {1}, .range = {0, 1000},
     .slider = {0.5, 3}},
    {MT_FIELD(params, orthocorr), .label = "lens dependence", .unit = "%", .initial = {100},
     .range = {0, 100}},
    {MT_FIELD(params, aspect), .label = "aspect adjust", .initial = {1}, .range = {0.5, 2}},
    {MT_FIELD(params, mode), .label = "lens model", .choices = models},
    {MT_FIELD(params, cropmode), .label = "automatic cropping", .initial = {CROP_LARGEST},
     .choices = crops, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cl), .label = "left", .range = {0, 1}, .slider = {0, 0.4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, cr), .label = "right", .initial = {1}, .range = {0, 1}, .slider = {0.6, 1},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, ct), .label = "top", .range = {0, 1}, .slider = {0, 0.4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, cb), .label = "bottom", .initial = {1}, .range = {0, 1}, .slider = {0.6, 1},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, last_drawn_lines), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, last_drawn_lines_count), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, last_quad_lines), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    if (photo->lens.focal_length > 0)
        p->f_length = (float)photo->lens.focal_length;
    if (photo->lens.crop_factor > 0)
        p->crop_factor = (float)photo->lens.crop_factor;
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "rotation"},
    {.kind = MT_CONTROL_LEVEL, .field = "rotation", .names = MT_LIST("level")},
    {.kind = MT_CONTROL_HEADING, .title = "perspective"},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("vertical", "horizontal", "both")},
    {.kind = MT_CONTROL_GUIDES, .names = MT_LIST("both")},
    {.field = "lensshift_v"},
    {.field = "lensshift_h"},
    {.field = "shear"},
    {.field = "cropmode"},
    {.field = "mode"},
    {.field = "f_length", .when = {"mode", MT_LIST("specific")}},
    {.field = "crop_factor", .when = {"mode", MT_LIST("specific")}},
    {.field = "orthocorr", .when = {"mode", MT_LIST("specific")}},
    {.field = "aspect", .when = {"mode", MT_LIST("specific")}},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("cl", "cr", "ct", "cb")},
    {0},
};

/* ---- Its role in the edit ---- */

static mt_trim get_wanted_trim(const void *block)
{
    const params *p = block;
    const gboolean moves =
        p->rotation != 0 || p->shear != 0 || p->lensshift_v != 0 || p->lensshift_h != 0;
    if (!moves || p->cropmode == CROP_OFF)
        return MT_TRIM_NOTHING;
    return p->cropmode == CROP_ASPECT ? MT_TRIM_TO_SAME_SHAPE : MT_TRIM_TO_LARGEST;
}

static void set_edges(void *block, mt_edges edges)
{
    params *p = block;
    p->cl = (float)edges.left;
    p->ct = (float)edges.top;
    p->cr = (float)edges.right;
    p->cb = (float)edges.bottom;
}

static const mt_trim_role trim = {.get_wanted = get_wanted_trim, .set_edges = set_edges};

/* ---- Old versions ---- */

/* Version 1 has the first three fields and `toggle`; version 2 ends with `toggle`. */
typedef struct {
    float rotation, lensshift_v, lensshift_h, f_length, crop_factor, orthocorr, aspect;
    int mode, toggle, cropmode;
    float cl, cr, ct, cb;
} params_v3;

typedef struct {
    float rotation, lensshift_v, lensshift_h, shear, f_length, crop_factor, orthocorr, aspect;
    int mode, toggle, cropmode;
    float cl, cr, ct, cb;
} params_v4;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const float *o = old;
    const params_v3 n = {o[0], o[1], o[2], GENERIC_FOCAL_LENGTH, 1, 100, 1, GENERIC};
    memcpy(next, &n, offsetof(params_v3, cropmode));
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params_v3 *)next = (params_v3){.cr = 1, .cb = 1};
    memcpy(next, old, offsetof(params_v3, cropmode));
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    *(params_v4 *)next =
        (params_v4){o->rotation,    o->lensshift_v, o->lensshift_h, 0,       o->f_length,
                    o->crop_factor, o->orthocorr,   o->aspect,      o->mode, 0,
                    o->cropmode,    o->cl,          o->cr,          o->ct,   o->cb};
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v4 *o = old;
    *(params *)next =
        (params){o->rotation,    o->lensshift_v, o->lensshift_h, o->shear, o->f_length,
                 o->crop_factor, o->orthocorr,   o->aspect,      o->mode,  o->cropmode,
                 o->cl,          o->cr,          o->ct,          o->cb};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = 4 * sizeof(float), .lift = lift_v1},
    {.version = 2, .size = offsetof(params_v3, cropmode), .lift = lift_v2},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {.version = 4, .size = sizeof(params_v4), .lift = lift_v4},
    {0},
};

const mt_description description = {
    .info.name = "ashift",
    .info.label = "rotate and perspective",
    .info.purpose = "Straightens the picture, and corrects converging lines. It finds the lines "
                    "itself, or follows those that you draw.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_FRAMING,
    .info.layout = layout,
    .info.roles.trim = &trim,
    .info.pickers = pickers,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
