/* Rotation and perspective, in the model of Marcus Hebel's ShiftN. */
#include "metol/error.h"
#include "metol/filters/projection.h"
#include "metol/iop.h"

typedef struct {
    float rotation, lensshift_v, lensshift_h, shear;
    float f_length, crop_factor, orthocorr, aspect;
    int mode, cropmode;
    float cl, cr, ct, cb;
    float last_drawn_lines[200];
    int last_drawn_lines_count;
    float last_quad_lines[8];
} params;

enum {
    GENERIC,
    SPECIFIC,
    SMALLEST_SIDE = 4
};
#define GENERIC_FOCAL_LENGTH 28

static const mt_choice models[] = {{"generic", GENERIC}, {"specific", SPECIFIC}, {0}};
static const mt_choice crops[] = {{"off", 0}, {"largest", 1}, {"aspect", 2}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, rotation), "rotation", "°", .range = {-180, 180}, .slider = {-10, 10}},
    {MT_FIELD(params, lensshift_v), "vertical lens shift", .range = {-2, 2}, .slider = {-1, 1}},
    {MT_FIELD(params, lensshift_h), "horizontal lens shift", .range = {-2, 2}, .slider = {-1, 1}},
    {MT_FIELD(params, shear), "shear", .range = {-0.5, 0.5}, .slider = {-0.2, 0.2}},
    {MT_FIELD(params, f_length), "focal length", "mm", {GENERIC_FOCAL_LENGTH}, {0, 1e6}, {10, 300}},
    {MT_FIELD(params, crop_factor), "crop factor", NULL, {1}, {0, 1000}, {0.5, 3}},
    {MT_FIELD(params, orthocorr), "lens dependence", "%", {100}, {0, 100}},
    {MT_FIELD(params, aspect), "aspect adjustment", NULL, {1}, {0.5, 2}},
    {MT_FIELD(params, mode), "lens model", .choices = models},
    {MT_FIELD(params, cropmode), "crop the empty corners", .initial = {1}, .choices = crops,
     .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, cl), "left", .range = {0, 1}, .slider = {0, 0.4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, cr), "right", .initial = {1}, .range = {0, 1}, .slider = {0.6, 1},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, ct), "top", .range = {0, 1}, .slider = {0, 0.4}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, cb), "bottom", .initial = {1}, .range = {0, 1}, .slider = {0.6, 1},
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

/* Tilts the plane about its second axis, whose length is `across`, so that the far end of the first
 * shrinks by e^shift. Then it narrows the second axis by what such a lens would have added. */
static mt_matrix tilt(const params *p, double shift, double along, double across)
{
    const gboolean generic = p->mode == GENERIC;
    const double ratio = exp(shift), lean = (ratio - 1) / (ratio + 1);
    const double focal_length =
        generic ? GENERIC_FOCAL_LENGTH : (double)p->f_length * p->crop_factor;
    const double angle = CLAMP(atan(lean * focal_length / (7.2 * (1 + along / across))), -1.5, 1.5);
    const double narrowing = MAX(1 - (generic ? 0 : p->orthocorr / 100.0) * (1 - cos(angle)), 0.1);
    const mt_matrix perspective = {
        {{ratio, 0, 0},
         {(ratio - 1) * across / along / 2, 1 + lean, -lean * across / 2},
         {(ratio - 1) / along, 0, 1}}};
    const mt_matrix narrower = {
        {{1, 0, 0}, {0, narrowing, (1 - narrowing) * across / 2}, {0, 0, 1}}};
    return mt_matrix_product(narrower, perspective);
}

/* From the input to the output, but for the latter's origin. */
static mt_matrix correction(const params *p, double width, double height)
{
    const double angle = p->rotation * G_PI / 180, c = cos(angle), s = sin(angle);
    const double stretch = p->mode == GENERIC ? 1 : sqrt((double)p->aspect);
    const mt_matrix swap = {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}}};
    const mt_matrix steps[] = {
        mt_translation(-width / 2, -height / 2),
        {{{c, s, 0}, {-s, c, 0}, {0, 0, 1}}},
        mt_translation(width / 2, height / 2),
        {{{1, p->shear, 0}, {p->shear, 1, 0}, {0, 0, 1}}},
        swap,
        tilt(p, p->lensshift_v, height, width),
        swap,
        tilt(p, p->lensshift_h, width, height),
        mt_matrix_diagonal((mt_vector){{stretch, 1 / stretch, 1}}),
    };
    mt_matrix all = MT_IDENTITY;
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        all = mt_matrix_product(steps[i], all);
    return all;
}

static gboolean is_neutral(const params *p)
{
    const float changes[] = {p->rotation,
                             p->lensshift_v,
                             p->lensshift_h,
                             p->shear,
                             p->mode == GENERIC ? 0 : p->aspect - 1,
                             p->cl,
                             p->cr - 1,
                             p->ct,
                             p->cb - 1};
    gboolean neutral = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++)
        neutral = neutral && fabsf(changes[i]) < 1e-4f;
    return neutral;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    params p = *(const params *)block;
    if (!isfinite(p.cl + p.cr + p.ct + p.cb)) {
        p.cl = p.ct = 0;
        p.cr = p.cb = 1;
    }
    const int width = piece->in.full_width, height = piece->in.full_height;
    const mt_matrix forward = correction(&p, width, height);
    mt_point least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        const mt_point corner = mt_project(forward, i & 1 ? width - 1 : 0, i & 2 ? height - 1 : 0);
        least = (mt_point){MIN(least.x, corner.x), MIN(least.y, corner.y)};
        most = (mt_point){MAX(most.x, corner.x), MAX(most.y, corner.y)};
    }
    const double kept_width = floorf((float)(most.x - least.x + 1) * (p.cr - p.cl));
    const double kept_height = floorf((float)(most.y - least.y + 1) * (p.cb - p.ct));
    if (is_neutral(&p) || MIN(kept_width, kept_height) < SMALLEST_SIDE) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    if (!mt_check_size(kept_width, kept_height, error))
        return FALSE;
    const mt_point origin = {least.x + kept_width / (p.cr - p.cl) * p.cl,
                             least.y + kept_height / (p.cb - p.ct) * p.ct};
    mt_projection_commit(piece, &(mt_projection){(int)kept_width, (int)kept_height, origin,
                                                 .matrix = mt_matrix_inverse(forward)});
    return TRUE;
}

static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    if (piece->footprint == MT_FOOTPRINT_NONE)
        return out;
    const mt_point first = {out.x + 0.5, out.y + 0.5},
                   last = {first.x + out.width - 1, first.y + out.height - 1};
    return mt_warp_exported(piece, mt_projection_bounds(piece, first, last),
                            mt_warp_reach(piece) + 0.5);
}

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

static const mt_legacy_step legacy_params[] = {{1, 4 * sizeof(float), lift_v1},
                                               {2, offsetof(params_v3, cropmode), lift_v2},
                                               {3, sizeof(params_v3), lift_v3},
                                               {4, sizeof(params_v4), lift_v4},
                                               {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"ashift", "rotate and perspective",
     "Straightens the picture, and corrects converging lines. It takes the angles that it is "
     "given, and does not look for lines.",
     5, sizeof(params), fields},
    .program = "filters/warp.cl",
    .data_size = sizeof(warp_projection),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .modify_roi_in = mt_projection_input,
    .exported_roi_in = exported_roi_in,
    .trace = mt_projection_trace,
    .process = mt_projection_process,
    .process_cl = mt_projection_process_cl,
};
