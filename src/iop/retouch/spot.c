#include "spot.h"

#include "common/filters/blur.h"
#include "common/filters/drawing.h"
#include "common/filters/planes.h"
#include "heal.h"
#include "kernels/retouch.h"

static mt_point project_share(const mt_piece *piece, const float share[2])
{
    const mt_pixels *sensor = &piece->photo->pixels;
    return mt_piece_project(
        piece, (mt_point){share[0] * (float)sensor->width, share[1] * (float)sensor->height});
}

static int whole(double position)
{
    return (int)fmin(fmax(position, -MT_MAX_SIDE), MT_MAX_SIDE);
}

/* The box around the figure's own, with a rim for healing. */
static mt_rect box_of(const mt_piece *piece, mt_bounds b, gboolean has_rim)
{
    mt_bounds box = MT_NOWHERE;
    for (int row = 0; row <= 2; row++)
        for (int column = 0; column <= 2; column++) {
            const mt_point at =
                mt_piece_project(piece, (mt_point){b.left + (b.right - b.left) * column / 2,
                                                   b.top + (b.bottom - b.top) * row / 2});
            box = mt_bounds_hull(box, mt_bounds_around(at.x, at.y, has_rim));
        }
    const int left = whole(box.left) + 1, top = whole(box.top) + 1;
    return (mt_rect){left, top, whole(box.right) + 1 - left, whole(box.bottom) + 1 - top};
}

gboolean spot_place(spot *self, mt_piece *piece, const mt_shape *shape, mt_image origins)
{
    const int tool = self->form.algorithm;
    if (shape->kind == MT_SHAPE_GROUP || shape->kind == MT_SHAPE_GRADIENT || tool < CLONE ||
        (tool == BLUR && self->form.blur_radius <= 0.1f) ||
        !(self->figure = mt_figure_new(piece, shape, MT_FIGURE_SPOT)))
        return FALSE;
    int dx = 0, dy = 0;
    if (tool == CLONE || tool == HEAL) {
        /* Every kind of point begins with its position. */
        const mt_point to = project_share(piece, shape->points),
                       from = project_share(piece, shape->source);
        dx = whole(to.x - from.x);
        dy = whole(to.y - from.y);
        if (dx == 0 && dy == 0)
            return FALSE;
    }
    const mt_rect frame = mt_signal_frame(&piece->in);
    const mt_rect reachable =
        mt_rect_intersect(frame, (mt_rect){dx, dy, frame.width, frame.height});
    self->area = mt_rect_intersect(box_of(piece, self->figure->bounds, tool == HEAL), reachable);
    self->source =
        (mt_rect){self->area.x - dx, self->area.y - dy, self->area.width, self->area.height};
    return MIN(self->area.width, self->area.height) > 2 &&
           !mt_rect_is_empty(mt_origins_find(origins, self->area, self->figure->bounds));
}

static void fill(const form *f, mt_tile *tile, mt_target target, mt_image goal)
{
    for (int c = 0; c < 3; c++)
        mt_fill(tile, target, mt_image_planes(goal, c, 1),
                f->fill_brightness + (f->fill_mode == ERASE ? 0 : f->fill_color[c]));
}

static void blur(const form *f, mt_tile *tile, mt_target target, mt_image goal)
{
    const mt_blur filter = mt_blur_deriche(f->blur_radius * tile->piece->in.scale);
    mt_blur_run(tile, target, &filter, goal, goal);
}

void spot_work(const spot *self, mt_tile *tile, mt_target target, mt_image origins, mt_image before,
               mt_image source)
{
    const mt_image mask = mt_tile_scratch(tile, self->area, 1),
                   goal = mt_image_move(source, self->area);
    mt_draw(tile, target, self->figure, origins, mask);
    if (self->form.algorithm == HEAL)
        retouch_heal(tile, target, before, mask, goal);
    else if (self->form.algorithm == BLUR)
        blur(&self->form, tile, target, goal);
    else if (self->form.algorithm == FILL)
        fill(&self->form, tile, target, goal);
    for (int c = 0; c < 3; c++) {
        const mt_io io = {mt_image_planes(before, c, 1), mt_image_planes(goal, c, 1), mask};
        MT_STEP_ON(target, tile, retouch_change, self->area, io, &self->opacity);
    }
    mt_tile_deposit(tile, goal, self->patch);
}
