/* Liquify. No map of the whole picture is made: each tile adds
 * up the stamps that touch it. */
#include "metol/filters/planes.h"
#include "metol/filters/warp.h"
#include "metol/iop.h"

#include "costs.h"
#include "stamps.h"

enum {
    CELL = 32, /* pixels */
    BAND = 16  /* rows, whose displacements stay in the cache */
};

typedef struct {
    stamps stamps;
    /* For each cell, the most that a source can lie to the left, above, to the right and below. */
    mt_image reach;
} data;

/* ---- How far pixels move ---- */

/* The range of offsets from a stamp's middle to a cell, along one axis. */
static mt_range offsets_to(int cell, int middle)
{
    return (mt_range){cell * CELL - middle, (cell + 1) * CELL - 1 - middle};
}

static double least_size(mt_range offsets)
{
    return MAX(MAX(offsets.min, -offsets.max), 0);
}

/* A falloff never rises, so its value at a cell's nearest pixel holds for all of the cell. */
static void add_reach(mt_image reach, const liquify_stamp *stamp, mt_image falloffs, mt_rect frame)
{
    const mt_rect cells = mt_rect_cells(mt_rect_intersect(stamp_square(stamp), frame), CELL);
    MT_FOR_EACH_ROW (cells, y)
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            const mt_range offsets[] = {offsets_to(x, stamp->x), offsets_to(y, stamp->y)};
            const double u = least_size(offsets[0]), v = least_size(offsets[1]);
            const int step = (int)(LIQUIFY_STEPS * MIN(sqrt(u * u + v * v), stamp->radius));
            const double share = mt_at(falloffs, 0, stamp->falloff + step, 0);
            for (int axis = 0; axis < 2; axis++) {
                const double push = axis ? stamp->push.y : stamp->push.x;
                const double a = push + stamp->swell * offsets[axis].min,
                             b = push + stamp->swell * offsets[axis].max;
                *mt_sample(reach, axis, x, y) += (float)(share * MAX(MAX(a, b), 0));
                *mt_sample(reach, 2 + axis, x, y) -= (float)(share * MIN(MIN(a, b), 0));
            }
        }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    data *d = piece->data;
    if (!stamps_init(&d->stamps, piece, block, error))
        return FALSE;
    if (d->stamps.count == 0) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    const mt_rect frame = mt_signal_frame(&piece->in);
    d->reach = mt_piece_table(piece, mt_rect_cells(frame, CELL), 4);
    for (int i = 0; i < d->stamps.count; i++)
        add_reach(d->reach, &d->stamps.list[i], d->stamps.falloffs, frame);
    piece->footprint = MT_FOOTPRINT_WARP;
    piece->scratch_rows = 5 * BAND;
    piece->edge = MT_EDGE_MIRROR;
    return TRUE;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const mt_image reach = ((const data *)piece->data)->reach;
    const mt_rect cells = mt_rect_intersect(mt_rect_cells(out, CELL), reach.rect);
    mt_bounds bounds = {out.x, out.y, out.x + out.width - 1, out.y + out.height - 1};
    MT_FOR_EACH_ROW (cells, y)
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            const mt_rect part = mt_rect_intersect(out, (mt_rect){x * CELL, y * CELL, CELL, CELL});
            bounds = mt_bounds_hull(
                bounds, (mt_bounds){(float)part.x - mt_at(reach, 0, x, y),
                                    (float)part.y - mt_at(reach, 1, x, y),
                                    (float)(part.x + part.width - 1) + mt_at(reach, 2, x, y),
                                    (float)(part.y + part.height - 1) + mt_at(reach, 3, x, y)});
        }
    return mt_warp_input(piece, bounds);
}

/* darktable takes all of each stamp that it needs a part of. */
static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const stamps *s = &((const data *)piece->data)->stamps;
    mt_rect all = out;
    for (int i = 0; i < s->count; i++)
        if (!mt_rect_is_empty(mt_rect_intersect(out, s->boxes[i])))
            all = mt_rect_hull(all, s->boxes[i]);
    return all;
}

static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const stamps *s = &((const data *)piece->data)->stamps;
    for (mt_point *point = points; point < points + count; point++) {
        const mt_point pixel = {point->x - 0.5, point->y - 0.5};
        for (const liquify_stamp *stamp = s->list; stamp < s->list + s->count; stamp++) {
            const double u = pixel.x - stamp->x, v = pixel.y - stamp->y;
            if (!(fabs(v) < stamp->radius && fabs(u) < stamp->radius))
                continue;
            const mt_vec2 by = liquify_displacement(stamp, s->falloffs, (float)u, (float)v);
            *point = (mt_point){point->x + by.x, point->y + by.y};
        }
    }
}

/* ---- Tiles ---- */

static mt_rect stamped_part(const stamps *s, mt_rect area)
{
    mt_rect part = {0};
    for (int i = 0; i < s->count; i++) {
        const mt_rect own = mt_rect_intersect(area, stamp_square(&s->list[i]));
        if (!mt_rect_is_empty(own))
            part = mt_rect_is_empty(part) ? own : mt_rect_hull(part, own);
    }
    return part;
}

static void displace(mt_tile *tile, mt_target target, mt_rect area, mt_image room)
{
    const mt_piece *piece = tile->piece;
    const stamps *s = &((const data *)piece->data)->stamps;
    const mt_image scratch = mt_image_crop(room, area), out = mt_image_crop(tile->out, area);
    const mt_image sums = mt_image_planes(scratch, 0, 2), places = mt_image_planes(scratch, 2, 3);
    const mt_io adding = {.out = sums, .aux = mt_tile_table(tile, s->falloffs)};
    mt_fill(tile, target, sums, 0);
    for (int i = 0; i < s->count; i++) {
        const mt_rect part = mt_rect_intersect(area, stamp_square(&s->list[i]));
        if (!mt_rect_is_empty(part))
            MT_RUN(target, tile, liquify_add, &s->list[i], part, adding);
    }
    const mt_vec2 size = {(float)piece->in.width, (float)piece->in.height};
    MT_RUN(target, tile, liquify_locate, &size, area, (mt_io){sums, places});
    mt_warp_run(tile, target, tile->in, places, out);
    MT_RUN(target, tile, liquify_spare, &(int){0}, area, (mt_io){tile->in, out, sums});
}

static void liquify(mt_tile *tile, mt_target target)
{
    const stamps *s = &((const data *)tile->piece->data)->stamps;
    const mt_rect all = tile->out.rect;
    const int rows = target == MT_ON_CPU ? BAND : all.height;
    const mt_image room = mt_tile_scratch(tile, (mt_rect){all.x, all.y, all.width, rows}, 5);
    for (int y = all.y; y < all.y + all.height; y += rows) {
        const mt_rect band = mt_rect_intersect(all, (mt_rect){all.x, y, all.width, rows});
        const mt_rect part = stamped_part(s, band);
        if (part.width < band.width || part.height < band.height)
            mt_copy(tile, target, tile->in, mt_image_crop(tile->out, band), 1);
        if (!mt_rect_is_empty(part))
            displace(tile, target, part, mt_image_move(room, (mt_rect){all.x, y, all.width, rows}));
    }
}

MT_DEFINE_HOOKS(process, liquify)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "liquify.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .exported_roi_in = exported_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
