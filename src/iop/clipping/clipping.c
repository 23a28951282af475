/* Crop, rotation, mirroring and keystone in one, from before `crop` and `ashift`. Sizes are
 * truncated in floats, as darktable's are, so that they agree to the pixel. */
#include "metol/error.h"

#include "metol/filters/projection.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"

typedef struct {
    warp_projection projection;
    gboolean is_oblique;
    gboolean is_plain;      /* it only crops, which darktable does by copying */
    mt_point start, mirror; /* of the window at full size, and -1 where an axis is mirrored */
} data;

/* ---- The keystone: a quadrilateral that becomes a rectangle ---- */

/* Slides two corners along their sides, `a` from `from_a` and `b` from `from_b`, to a common y. */
static void level(mt_point *a, mt_point from_a, mt_point *b, mt_point from_b, double y)
{
    *a = (mt_point){a->x + (y - a->y) * (from_a.x - a->x) / (from_a.y - a->y), y};
    *b = (mt_point){b->x + (y - b->y) * (from_b.x - b->x) / (from_b.y - b->y), y};
}

/* Mirrors the quadrilateral in the diagonal, keeping its corners clockwise. */
static void transpose(mt_point q[4])
{
    const mt_point old[] = {q[0], q[3], q[2], q[1]};
    for (int i = 0; i < 4; i++)
        q[i] = (mt_point){old[i].y, old[i].x};
}

/* Heckbert's mapping of the unit square. */
static mt_matrix square_to(const mt_point q[4])
{
    const mt_point skew = {q[0].x - q[1].x + q[2].x - q[3].x, q[0].y - q[1].y + q[2].y - q[3].y};
    const mt_point u = {q[1].x - q[2].x, q[1].y - q[2].y}, v = {q[3].x - q[2].x, q[3].y - q[2].y};
    const double area = u.x * v.y - u.y * v.x;
    const double g = (skew.x * v.y - skew.y * v.x) / area, h = (u.x * skew.y - u.y * skew.x) / area;
    return (mt_matrix){{{q[1].x * (1 + g) - q[0].x, q[3].x * (1 + h) - q[0].x, q[0].x},
                        {q[1].y * (1 + g) - q[0].y, q[3].y * (1 + h) - q[0].y, q[0].y},
                        {g, h, 1}}};
}

/* From the corrected picture to the input. */
static mt_matrix keystone_of(const params *p, double width, double height)
{
    mt_point q[] = {{p->kxa, p->kya}, {p->kxb, p->kyb}, {p->kxc, p->kyc}, {p->kxd, p->kyd}};
    if (p->k_type == HORIZONTAL)
        transpose(q);
    if (p->k_type == HORIZONTAL || p->k_type == VERTICAL) {
        level(&q[0], q[3], &q[1], q[2], MIN(q[0].y, q[1].y));
        level(&q[3], q[0], &q[2], q[1], MAX(q[3].y, q[2].y));
    }
    if (p->k_type == HORIZONTAL)
        transpose(q);
    for (int i = 0; i < 4; i++)
        q[i] = (mt_point){q[i].x * width, q[i].y * height};
    const mt_point from = {fabs(q[0].x + q[3].x) / 2, fabs(q[0].y + q[1].y) / 2};
    const mt_point to = {fabs(q[1].x + q[2].x) / 2, fabs(q[2].y + q[3].y) / 2};
    const mt_matrix to_square = mt_matrix_product(
        mt_matrix_diagonal((mt_vector){{1 / (to.x - from.x), 1 / (to.y - from.y), 1}}),
        mt_translation(-from.x, -from.y));
    return mt_matrix_product(square_to(q), to_square);
}

/* ---- The frame, around the picture's centre ---- */

typedef struct {
    float left, top, width, height; /* from the corner of a frame of the input's size */
    gboolean is_upright;            /* or of that size turned by a quarter */
} window;

static mt_point with_old_keystone(mt_point at, mt_point keystone)
{
    const double y = at.y * (1 + at.x * keystone.x);
    return (mt_point){at.x * (1 + y * keystone.y), y};
}

/* The largest frame of the input's shape, lying or standing, that leaves no black corner. */
static window inner_window(const params *p, mt_matrix turn, mt_point keystone, float width,
                           float height)
{
    float scales[] = {1, 1};
    for (int i = 0; i < 4; i++) {
        const mt_point corner =
            with_old_keystone(mt_project(mt_matrix_inverse(turn), i & 1 ? width / 2 : -width / 2,
                                         i & 2 ? height / 2 : -height / 2),
                              keystone);
        const float x = fabsf((float)corner.x), y = fabsf((float)corner.y);
        scales[0] = fminf(scales[0], fminf(width / 2 / x, height / 2 / y));
        scales[1] = fminf(scales[1], fminf(height / 2 / x, width / 2 / y));
    }
    const gboolean upright = scales[1] >= scales[0];
    const float scale = MAX(scales[0], scales[1]);
    const float across = upright ? height : width, down = upright ? width : height;
    return (window){floorf(MAX(across / 2 - (0.5f - p->cx) * scale * across, 0)),
                    floorf(MAX(down / 2 - (0.5f - p->cy) * scale * down, 0)),
                    (p->cw - p->cx) * scale * across, (p->ch - p->cy) * scale * down, upright};
}

/* Keeps a span within three times the input's, and above an eighth of it. Then crops it. */
static void crop_span(double low, double high, float size, float from, float to, float *start,
                      float *length)
{
    float first = (float)fmax(low, -size), last = (float)fmin(high, 2 * size);
    if (last - first < size / 8) {
        const float middle = MAX((first + last) / 2, size / 16);
        first = (middle >= size * 15 / 16 ? size * 15 / 16 - 1 : middle) - size / 16;
        last = first + size / 8;
    }
    *start = first + from * (last - first);
    *start = *start > 0 ? floorf(*start) : *start;
    *length = (last - first) * (to - from);
}

/* All of the turned picture. */
static window outer_window(const params *p, mt_matrix to_input, float width, float height)
{
    mt_bounds bounds = MT_NOWHERE;
    for (int i = 0; i < 4; i++) {
        const mt_point corner =
            mt_project(mt_matrix_inverse(to_input), i & 1 ? width : 0, i & 2 ? height : 0);
        bounds = mt_bounds_hull(bounds,
                                mt_bounds_around(corner.x + width / 2, corner.y + height / 2, 0));
    }
    window w = {0};
    crop_span(bounds.left, bounds.right, width, p->cx, p->cw, &w.left, &w.width);
    crop_span(bounds.top, bounds.bottom, height, p->cy, p->ch, &w.top, &w.height);
    return w;
}

/* Where an upright span of the output begins in the input. darktable takes the place to a share of
 * the input and back in floats, and truncates, so it often loses a pixel. */
static int upright_start(const mt_piece *piece, float start, float length, float mirror,
                         int full_size)
{
    const float scale = (float)piece->in.scale, size = (float)full_size * scale;
    const float from_centre = (start + (mirror < 0 ? length : 0) - size / 2) / scale;
    return MAX((int)((mirror * from_centre * scale + size / 2) * (1 / size) * size), 0);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    params p = *(const params *)block;
    const mt_matrix mirror =
        mt_matrix_diagonal((mt_vector){{p.cw < 0 ? -1 : 1, p.ch < 0 ? -1 : 1, 1}});
    p.cx = CLAMP(p.cx, 0, 0.9f);
    p.cy = CLAMP(p.cy, 0, 0.9f);
    p.cw = mt_clamp(fabsf(p.cw), 0.1f, 1);
    p.ch = mt_clamp(fabsf(p.ch), 0.1f, 1);
    const float width = (float)piece->in.full_width, height = (float)piece->in.full_height;
    const float angle = p.angle * (float)G_PI / 180, c = cosf(angle), s = sinf(angle);
    const mt_matrix turn = {{{c, s, 0}, {-s, c, 0}, {0, 0, 1}}};
    mt_projection projection = {.matrix = mt_matrix_product(mt_translation(width / 2, height / 2),
                                                            mt_matrix_product(turn, mirror)),
                                .anchor = 0.5};

    const gboolean has_keystone = p.k_type >= 0 && p.k_type != OLD_KEYSTONE && p.k_apply == 1;
    if (has_keystone)
        projection.matrix = mt_matrix_product(keystone_of(&p, width, height), projection.matrix);
    if (!isfinite(projection.matrix.m[0][0] + projection.matrix.m[1][1]))
        return mt_fail(error, MT_ERROR_INPUT, "the keystone's corners make no quadrilateral");
    const gboolean fits_inside = !has_keystone && p.crop_auto == 1;
    if (p.k_type == OLD_KEYSTONE && fits_inside)
        projection.keystone = (mt_point){fabsf(p.k_h) <= 1 ? p.k_h / MIN(width, height) : 0,
                                         fabsf(p.k_v) <= 1 ? p.k_v / MIN(width, height) : 0};
    const window w = fits_inside ? inner_window(&p, turn, projection.keystone, width, height)
                                 : outer_window(&p, projection.matrix, width, height);
    if (!(w.width >= SMALLEST_SIDE && w.height >= SMALLEST_SIDE)) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    projection.width = (int)w.width;
    projection.height = (int)w.height;
    projection.shift = (mt_point){w.left - (w.is_upright ? height : width) / 2,
                                  w.top - (w.is_upright ? width : height) / 2};
    data *d = piece->data;
    d->is_oblique = p.angle != 0 || has_keystone || w.is_upright || projection.keystone.x != 0 ||
                    projection.keystone.y != 0;
    d->start = (mt_point){w.left, w.top};
    d->mirror = (mt_point){mirror.m[0][0], mirror.m[1][1]};
    d->is_plain = !d->is_oblique && d->mirror.x > 0 && d->mirror.y > 0;
    const double scale = piece->in.scale;
    if (d->is_plain)
        projection.shift = (mt_point){floor(w.left * scale) / scale - width / 2,
                                      floor(w.top * scale) / scale - height / 2};
    mt_projection_commit(piece, &projection);
    return TRUE;
}

static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    if (piece->footprint == MT_FOOTPRINT_NONE)
        return out;
    const mt_signal *in = &piece->in;
    if (!d->is_oblique)
        return (mt_rect){upright_start(piece, (float)(d->start.x * in->scale + out.x),
                                       (float)out.width, (float)d->mirror.x, in->full_width),
                         upright_start(piece, (float)(d->start.y * in->scale + out.y),
                                       (float)out.height, (float)d->mirror.y, in->full_height),
                         out.width, out.height};
    /* The size is truncated apart from the corner, which shows once a flip swaps the edges. */
    const mt_point first = {out.x, out.y}, last = {out.x + out.width, out.y + out.height};
    const mt_bounds bounds = mt_projection_bounds(piece, first, last);
    mt_rect rect = mt_warp_exported(piece, bounds, 1);
    rect.width = (int)fmin(bounds.right - bounds.left + 2, in->width);
    rect.height = (int)fmin(bounds.bottom - bounds.top + 2, in->height);
    return rect;
}

/* A plain crop moves by the pixel that is lost at the export's corner. Masks do not follow. */
static mt_rect as_copied(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    if (!d->is_plain)
        return out;
    const mt_rect from = exported_roi_in(piece, piece->exported);
    out.x += from.x - piece->exported.x - (int)(d->start.x * piece->in.scale);
    out.y += from.y - piece->exported.y - (int)(d->start.y * piece->in.scale);
    return out;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    return mt_projection_input(piece, as_copied(piece, out));
}

static void project(mt_tile *tile, mt_target target)
{
    const mt_image out = tile->out;
    tile->out = mt_image_move(out, as_copied(tile->piece, out.rect));
    (target == MT_ON_DEVICE ? mt_projection_process_cl : mt_projection_process)(tile);
    tile->out = out;
}

MT_DEFINE_HOOKS(process, project)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filters/warp.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .exported_roi_in = exported_roi_in,
    .trace = mt_projection_trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
