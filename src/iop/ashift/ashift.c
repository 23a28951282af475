/* Rotation and perspective, in the model of Marcus Hebel's ShiftN. */
#include "costs.h"
#include "metol/error.h"
#include "metol/filters/projection.h"
#include "metol/iop.h"

#include "params.h"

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

mt_matrix correction(const params *p, double width, double height)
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

/* darktable moves a shape's places as it moves the indices of pixels, without the half. */
static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    for (mt_point *point = points; point < points + count; point++) {
        mt_point centre = {point->x + 0.5, point->y + 0.5};
        mt_projection_trace(piece, &centre, 1);
        *point = (mt_point){centre.x - 0.5, centre.y - 0.5};
    }
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filters/warp.cl",
    .data_size = sizeof(warp_projection),
    .commit_params = commit_params,
    .modify_roi_in = mt_projection_input,
    .exported_roi_in = exported_roi_in,
    .trace = trace,
    .process = mt_projection_process,
    .process_cl = mt_projection_process_cl,
    .costs = costs,
};
