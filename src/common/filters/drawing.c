#include "metol/filters/drawing.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

typedef struct {
    mt_tile *tile;
    mt_target target;
    mt_image grid, origins;
    mt_bounds seen; /* of the origins */
} drawing_job;

static mt_rect part_within(const drawing_job *job, mt_rect area, mt_bounds bounds)
{
    return mt_bounds_meet(job->seen, bounds) ? mt_origins_find(job->grid, area, bounds)
                                             : (mt_rect){0};
}

static void draw_curves(const drawing_job *job, const mt_figure *figure, mt_image out)
{
    const mt_io io = {job->origins, out};
    const mt_stretch *stretches = (const mt_stretch *)figure->stretches->data;
    mt_fill(job->tile, job->target, out, 0);
    for (guint i = 0; i < figure->stretches->len && figure->kind == MT_SHAPE_PATH; i++) {
        const mt_rect part = part_within(job, out.rect, stretches[i].filled);
        if (!mt_rect_is_empty(part))
            MT_RUN(job->target, job->tile, drawing_fill, &stretches[i].lines, part, io);
    }
    for (guint i = 0; i < figure->stretches->len; i++) {
        const mt_rect part = part_within(job, out.rect, stretches[i].stroked);
        if (!mt_rect_is_empty(part))
            MT_RUN(job->target, job->tile, drawing_stroke, &stretches[i].lines, part, io);
    }
}

static void draw_oval(const drawing_job *job, const drawing_oval *oval, mt_image out)
{
    const drawing_lattice *l = &oval->lattice;
    mt_rect nodes = mt_rect_cells(
        (mt_rect){out.rect.x - l->x, out.rect.y - l->y, out.rect.width, out.rect.height}, l->step);
    nodes.width++;
    nodes.height++;
    const mt_io sample = {job->origins, mt_tile_scratch(job->tile, nodes, 1)},
                join = {sample.out, out};
    MT_RUN(job->target, job->tile, drawing_ellipse, oval, nodes, sample);
    MT_RUN(job->target, job->tile, drawing_between_nodes, l, out.rect, join);
    mt_tile_release(job->tile, sample.out);
}

static void draw(const drawing_job *job, const mt_figure *figure, mt_image out);

static void draw_group(const drawing_job *job, const mt_figure *group, mt_image out)
{
    mt_fill(job->tile, job->target, out, 0);
    for (guint i = 0; i < group->members->len; i++) {
        const mt_figure *member = group->members->pdata[i];
        const mt_rect part = part_within(job, out.rect, member->bounds);
        const mt_rect area = member->acts_everywhere ? out.rect : part;
        if (mt_rect_is_empty(area))
            continue;
        const mt_io io = {mt_tile_scratch(job->tile, area, 1), out};
        mt_fill_around(job->tile, job->target, io.in, part, 0);
        if (!mt_rect_is_empty(part))
            draw(job, member, mt_image_crop(io.in, part));
        MT_RUN(job->target, job->tile, drawing_join, &member->joining, area, io);
        mt_tile_release(job->tile, io.in);
    }
}

static void draw(const drawing_job *job, const mt_figure *figure, mt_image out)
{
    const mt_io io = {job->origins, out};
    if (figure->kind == MT_SHAPE_GROUP)
        draw_group(job, figure, out);
    else if (figure->stretches)
        draw_curves(job, figure, out);
    else if (figure->kind == MT_SHAPE_GRADIENT)
        MT_RUN(job->target, job->tile, drawing_gradient, &figure->ramp, out.rect, io);
    else
        draw_oval(job, &figure->oval, out);
}

void mt_draw(mt_tile *tile, mt_target target, const mt_figure *figure, mt_image grid, mt_image out)
{
    const mt_rect part = mt_origins_find(grid, out.rect, figure->bounds);
    mt_fill_around(tile, target, out, part, 0);
    if (mt_rect_is_empty(part))
        return;
    const mt_rect with_nodes = mt_rect_grow(part, DRAWING_LONGEST_STEP, DRAWING_LONGEST_STEP);
    const drawing_job job = {tile, target, grid, mt_origins_of(tile, target, grid, with_nodes),
                             mt_origins_bounds(grid, part)};
    draw(&job, figure, mt_image_crop(out, part));
    mt_tile_release(tile, job.origins);
}
