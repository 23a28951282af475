#include "metol/filters/origins.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

enum {
    STEP = 16 /* pixels from one node to the next; a node lies in the middle of its cell */
};
#define FARTHEST 1e7f

/* The way back from a piece to an origin. It may pass a piece that has moved a copy. */
typedef struct {
    const mt_piece *copier, *origin;
    mt_point shift;
} route;

static void follow(const mt_piece *piece, const route *r, mt_point *points, int count)
{
    if (r->copier) {
        mt_piece_trace(piece, r->copier, points, count);
        for (int i = 0; i < count; i++)
            points[i] = (mt_point){points[i].x - r->shift.x, points[i].y - r->shift.y};
    }
    mt_piece_trace(r->copier ? r->copier : piece, r->origin, points, count);
}

static mt_image trace_grid(mt_piece *piece, mt_rect area, const route *r, double anchor)
{
    const mt_rect nodes = mt_rect_grow(mt_rect_cells(area, STEP), 1, 1);
    const mt_image grid = mt_piece_table(piece, nodes, 2);
    const double middle = (STEP - 1) / 2.0 + anchor;
    g_autofree mt_point *row = g_new(mt_point, nodes.width);
    MT_FOR_EACH_ROW (nodes, y) {
        for (int i = 0; i < nodes.width; i++)
            row[i] = (mt_point){(nodes.x + i) * STEP + middle, y * STEP + middle};
        follow(piece, r, row, nodes.width);
        for (int i = 0; i < nodes.width; i++) {
            mt_set(grid, 0, nodes.x + i, y,
                   (float)fmin(fmax(row[i].x - anchor, -FARTHEST), FARTHEST));
            mt_set(grid, 1, nodes.x + i, y,
                   (float)fmin(fmax(row[i].y - anchor, -FARTHEST), FARTHEST));
        }
    }
    return grid;
}

mt_image mt_origins_new(mt_piece *piece, const mt_piece *origin, double anchor)
{
    return trace_grid(piece, mt_signal_frame(&piece->in), &(route){.origin = origin}, anchor);
}

mt_image mt_origins_new_copied(mt_piece *piece, mt_rect area, const mt_piece *copier,
                               mt_point shift, const mt_piece *origin)
{
    return trace_grid(piece, area, &(route){.copier = copier, .origin = origin, .shift = shift},
                      0.5);
}

mt_image mt_origins_of(mt_tile *tile, mt_target target, mt_image grid, mt_rect area)
{
    const mt_image origins = mt_tile_scratch(tile, area, 2);
    mt_enlarge(tile, target, mt_tile_table(tile, grid), origins, STEP);
    return origins;
}

/* A mesh is named by the first of its four nodes. */
static mt_rect meshes_of(mt_rect area)
{
    mt_rect meshes = mt_rect_cells(
        (mt_rect){area.x + STEP / 2, area.y + STEP / 2, area.width, area.height}, STEP);
    meshes.x--;
    meshes.y--;
    return meshes;
}

/* With a pixel to spare for rounding. */
static mt_bounds bounds_of(mt_image grid, mt_rect meshes)
{
    mt_bounds bounds = MT_NOWHERE;
    for (int y = meshes.y; y <= meshes.y + meshes.height; y++)
        for (int x = meshes.x; x <= meshes.x + meshes.width; x++)
            bounds = mt_bounds_hull(
                bounds, mt_bounds_around(mt_at(grid, 0, x, y), mt_at(grid, 1, x, y), 1));
    return bounds;
}

mt_bounds mt_origins_bounds(mt_image grid, mt_rect area)
{
    return bounds_of(grid, meshes_of(area));
}

mt_rect mt_origins_find(mt_image grid, mt_rect area, mt_bounds bounds)
{
    const mt_rect meshes = meshes_of(area);
    mt_rect found = {0};
    MT_FOR_EACH_ROW (meshes, y)
        for (int x = meshes.x; x < meshes.x + meshes.width; x++) {
            if (!mt_bounds_meet(bounds, bounds_of(grid, (mt_rect){x, y, 1, 1})))
                continue;
            const mt_rect pixels = {x * STEP + STEP / 2, y * STEP + STEP / 2, STEP, STEP};
            found = mt_rect_is_empty(found) ? pixels : mt_rect_hull(found, pixels);
        }
    return mt_rect_intersect(found, area);
}
