#include "borrowed.h"

#include "metol/clones.h"
#include "metol/filters/origins.h"
#include "metol/filters/planes.h"

/* A clone, as the blending piece sees it. Both grids cover `area`. */
typedef struct {
    mt_clone clone;
    mt_rect area;
    mt_image places;  /* in the clone's piece */
    mt_image origins; /* of the copy, in the plane */
} patch;

static void add_patches(borrowed_plane *self, mt_piece *piece)
{
    g_autoptr(GArray) clones = mt_piece_list_clones(piece, self->port->giver);
    patch next = {0};
    for (guint i = 0; i < clones->len; i++) {
        const mt_clone clone = g_array_index(clones, mt_clone, i);
        const mt_rect r = clone.shares.rect;
        if (clone.piece != next.clone.piece)
            next.places = mt_origins_new(piece, clone.piece, 0.5);
        next.clone = clone;
        next.area = mt_origins_find(next.places, mt_signal_frame(&piece->in),
                                    (mt_bounds){r.x, r.y, r.x + r.width, r.y + r.height});
        if (mt_rect_is_empty(next.area))
            continue;
        next.origins = mt_origins_new_copied(piece, next.area, clone.piece,
                                             (mt_point){clone.dx, clone.dy}, self->port->giver);
        g_array_append_val(self->patches, next);
    }
}

void borrowed_plane_commit(borrowed_plane *self, mt_piece *piece)
{
    if (!self->port)
        return;
    self->origins = mt_origins_new(piece, self->port->giver, 0.5);
    self->patches = mt_piece_own(piece, g_array_new(FALSE, FALSE, sizeof(patch)),
                                 (GDestroyNotify)g_array_unref);
    add_patches(self, piece);
}

static void multiply_traced(const layers *l, mt_image plane, mt_image grid, mask_line line,
                            mt_image mask)
{
    const mt_io io = {plane, mask, mt_origins_of(l->tile, l->target, grid, mask.rect)};
    MT_RUN(l->target, l->tile, mask_multiply_traced, &line, mask.rect, io);
    mt_tile_release(l->tile, io.aux);
}

static int within(double position, int size)
{
    return (int)CLAMP(position, 0, size - 1);
}

/* Scratch with the detail of all of the plane that lies within `bounds`. */
static mt_image find_details(const borrowed_plane *self, const layers *l, mt_bounds bounds)
{
    const mt_signal *source = &self->port->giver->in;
    const mt_rect area = mt_rect_hull(
        (mt_rect){within(bounds.left, source->width), within(bounds.top, source->height), 1, 1},
        (mt_rect){within(bounds.right + 1, source->width),
                  within(bounds.bottom + 1, source->height), 1, 1});
    const int reach = DETAILS_HALO - 1;
    const mt_image scratch = mt_tile_scratch(l->tile, mt_rect_grow(area, reach, reach), 2);
    const mt_image first = mt_image_planes(scratch, 0, 1), second = mt_image_planes(scratch, 1, 1);
    const mt_io edges = {mt_tile_table(l->tile, self->port->planes), first};
    const mt_io down = {first, second}, across = {second, first};
    const mt_axis vertical = {0, 1}, horizontal = {1, 0};
    MT_RUN(l->target, l->tile, mt_detail_edges, &self->details, scratch.rect, edges);
    MT_RUN(l->target, l->tile, mt_soften_along, &vertical, mt_rect_grow(area, reach, 0), down);
    MT_RUN(l->target, l->tile, mt_soften_along, &horizontal, area, across);
    return mt_image_crop(first, area);
}

static void multiply(const borrowed_plane *self, const layers *l, mt_image grid, mt_image mask)
{
    if (self->details.steepness == 0) {
        multiply_traced(l, mt_tile_table(l->tile, self->port->planes), grid, self->line, mask);
        return;
    }
    const mt_image details = find_details(self, l, mt_origins_bounds(grid, mask.rect));
    multiply_traced(l, details, grid, self->line, mask);
    mt_tile_release(l->tile, details);
}

static void cover(const borrowed_plane *self, const layers *l, const patch *p, mt_image factor)
{
    const mt_image both = mt_tile_scratch(l->tile, factor.rect, 2);
    const mt_io io = {mt_image_planes(both, 0, 1), factor, mt_image_planes(both, 1, 1)};
    mt_fill(l->tile, l->target, both, 1);
    multiply(self, l, p->origins, io.in);
    multiply_traced(l, mt_tile_table(l->tile, p->clone.shares), p->places,
                    (mask_line){.gain = p->clone.opacity}, io.aux);
    MT_RUN(l->target, l->tile, mask_cover, &(int){0}, factor.rect, io);
    mt_tile_release(l->tile, both);
}

void borrowed_plane_multiply(const borrowed_plane *self, const layers *l, mt_image mask)
{
    if (!self->port)
        return;
    if (self->patches->len == 0) {
        multiply(self, l, self->origins, mask);
        return;
    }
    const mt_image factor = mt_tile_scratch(l->tile, mask.rect, 1);
    mt_fill(l->tile, l->target, factor, 1);
    multiply(self, l, self->origins, factor);
    for (guint i = 0; i < self->patches->len; i++) {
        const patch *p = &g_array_index(self->patches, patch, i);
        const mt_rect part = mt_rect_intersect(mask.rect, p->area);
        if (!mt_rect_is_empty(part))
            cover(self, l, p, mt_image_crop(factor, part));
    }
    MT_RUN(l->target, l->tile, mask_multiply, &(int){0}, mask.rect, (mt_io){factor, mask});
    mt_tile_release(l->tile, factor);
}
