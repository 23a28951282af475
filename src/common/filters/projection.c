#include "metol/filters/projection.h"

#include "metol/tile.h"

void mt_projection_commit(mt_piece *piece, const mt_projection *p)
{
    const double scale = piece->in.scale;
    mt_signal *out = &piece->out;
    out->full_width = p->width;
    out->full_height = p->height;
    out->width = (int)ceil(p->width * scale);
    out->height = (int)ceil(p->height * scale);
    piece->footprint = MT_FOOTPRINT_WARP;
    piece->edge = MT_EDGE_MIRROR;

    const mt_matrix scaling = mt_matrix_diagonal((mt_vector){{scale, scale, 1}});
    const mt_matrix matrix = mt_matrix_product(
        mt_matrix_product(mt_translation(-p->anchor, -p->anchor), scaling),
        mt_matrix_product(p->matrix, mt_matrix_diagonal((mt_vector){{1 / scale, 1 / scale, 1}})));
    *(warp_projection *)piece->data = (warp_projection){
        {(float)(p->shift.x * scale + p->anchor), (float)(p->shift.y * scale + p->anchor)},
        {(float)(p->keystone.x / scale), (float)(p->keystone.y / scale)},
        mt_matrix_to_float(matrix),
        {(float)piece->in.width, (float)piece->in.height},
    };
}

/* Each stage is monotonic in either coordinate while its divisor keeps its sign. So the corners
 * bound it, unless a horizon lies between them. */
static mt_bounds flat_bounds(const warp_projection *a, mt_rect out)
{
    const float left = (float)out.x, right = (float)(out.x + out.width - 1);
    mt_bounds bounds = MT_NOWHERE;
    float rows[4];
    for (int i = 0; i < 4; i++) {
        const float x = i & 1 ? right : left;
        rows[i] = warp_keystone(a, x, (float)(i & 2 ? out.y + out.height - 1 : out.y)).y;
        if (MIN(1 + (x + a->shift.x) * a->keystone.x, 1 + rows[i] * a->keystone.y) < 0.01f)
            return MT_EVERYWHERE;
    }
    for (int i = 0; i < 8; i++) {
        const float x = ((i & 4 ? right : left) + a->shift.x) / (1 + rows[i & 3] * a->keystone.y);
        bounds = mt_bounds_hull(bounds, mt_bounds_around(x, rows[i & 3], 0));
    }
    return bounds;
}

static mt_bounds source_bounds(const warp_projection *a, mt_rect out)
{
    const mt_bounds flat = flat_bounds(a, out);
    mt_bounds bounds = MT_NOWHERE;
    float side = 0;
    for (int i = 0; i < 4; i++) {
        const mt_rgb ray =
            mt_apply(&a->matrix, mt_rgb_of((float)(i & 1 ? flat.right : flat.left),
                                           (float)(i & 2 ? flat.bottom : flat.top), 1));
        side = i ? side : ray.b;
        if (!(ray.b * side > 0) || !isfinite(ray.r + ray.g))
            return MT_EVERYWHERE;
        bounds = mt_bounds_hull(bounds, mt_bounds_around(ray.r / ray.b, ray.g / ray.b, 0));
    }
    return bounds;
}

mt_rect mt_projection_input(const mt_piece *piece, mt_rect out)
{
    return mt_warp_input(piece, source_bounds(piece->data, out));
}

void mt_projection_trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const warp_projection *a = piece->data;
    for (gsize i = 0; i < count; i++) {
        const mt_vec2 flat =
            warp_keystone(a, (float)(points[i].x - 0.5), (float)(points[i].y - 0.5));
        const mt_rgb ray = mt_apply(&a->matrix, mt_rgb_of(flat.x, flat.y, 1));
        points[i] = (mt_point){(double)ray.r / ray.b + 0.5, (double)ray.g / ray.b + 0.5};
    }
}

mt_bounds mt_projection_bounds(const mt_piece *piece, mt_point from, mt_point to)
{
    mt_point corners[] = {from, {to.x, from.y}, {from.x, to.y}, to};
    mt_projection_trace(piece, corners, G_N_ELEMENTS(corners));
    mt_bounds bounds = MT_NOWHERE;
    for (gsize i = 0; i < G_N_ELEMENTS(corners); i++)
        bounds = mt_bounds_hull(bounds, mt_bounds_around(corners[i].x, corners[i].y, 0));
    return bounds;
}

/* The CPU takes a few rows at a time, so that their places stay in the cache. */
static void project(mt_tile *tile, mt_target target)
{
    const warp_projection *args = tile->piece->data;
    const mt_rect all = tile->out.rect;
    const int rows = target == MT_ON_DEVICE ? all.height : 4;
    const mt_image places = mt_tile_scratch(tile, (mt_rect){0, 0, all.width, rows}, 3);
    for (int y = all.y; y < all.y + all.height; y += rows) {
        const mt_rect band = {all.x, y, all.width, rows}, part = mt_rect_intersect(band, all);
        const mt_io io = {.out = mt_image_move(places, band)};
        MT_RUN(target, tile, warp_project, args, part, io);
        mt_warp_run(tile, target, tile->in, io.out, mt_image_crop(tile->out, part));
    }
}

void mt_projection_process(mt_tile *tile)
{
    project(tile, MT_ON_CPU);
}

void mt_projection_process_cl(mt_tile *tile)
{
    project(tile, MT_ON_DEVICE);
}
