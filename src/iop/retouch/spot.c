#include "spot.h"

#include "kernels/lab.h"
#include "metol/analysis.h"
#include "metol/filters/bilateral.h"
#include "metol/filters/blur.h"
#include "metol/filters/drawing.h"
#include "metol/filters/planes.h"
#include "metol/profile.h"

#include "heal.h"
#include "retouch.h"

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

static mt_bounds projected(const mt_piece *piece, mt_bounds b)
{
    mt_bounds box = MT_NOWHERE;
    for (int row = 0; row <= 2; row++)
        for (int column = 0; column <= 2; column++) {
            const mt_point at =
                mt_piece_project(piece, (mt_point){b.left + (b.right - b.left) * column / 2,
                                                   b.top + (b.bottom - b.top) * row / 2});
            box = mt_bounds_hull(box, mt_bounds_around(at.x, at.y, 0));
        }
    return box;
}

/* Rounded as in darktable, since a blur repeats its edges. */
static mt_rect box_of(spot *self, mt_piece *piece, const mt_shape *shape)
{
    mt_bounds b;
    int margin = 0;
    if (shape->kind == MT_SHAPE_PATH || shape->kind == MT_SHAPE_BRUSH) {
        self->rays = rays_new(piece, shape, &b);
        margin = 2;
    } else {
        self->figure = mt_figure_new(piece, shape, MT_FIGURE_SPOT);
        b = projected(piece, self->figure->bounds);
    }
    const int rim = self->form.algorithm == HEAL;
    return mt_rect_grow((mt_rect){whole(b.left - margin) + 1, whole(b.top - margin) + 1,
                                  whole(b.right - b.left + 2 * margin),
                                  whole(b.bottom - b.top + 2 * margin)},
                        rim, rim);
}

gboolean spot_place(spot *self, mt_piece *piece, const mt_shape *shape)
{
    const int tool = self->form.algorithm;
    if (shape->kind == MT_SHAPE_GROUP || shape->kind == MT_SHAPE_GRADIENT || shape->count == 0 ||
        tool < CLONE || (tool == BLUR && self->form.blur_radius <= 0.1f))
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
    self->area = mt_rect_intersect(box_of(self, piece, shape), reachable);
    self->source =
        (mt_rect){self->area.x - dx, self->area.y - dy, self->area.width, self->area.height};
    return MIN(self->area.width, self->area.height) > 2;
}

static void fill(const form *f, mt_tile *tile, mt_target target, mt_image goal)
{
    for (int c = 0; c < 3; c++)
        mt_fill(tile, target, mt_image_planes(goal, c, 1),
                f->fill_brightness + (f->fill_mode == ERASE ? 0 : f->fill_color[c]));
}

/* Of the lightness alone, on a grid that starts at the spot's corner. */
static void blur_within_edges(mt_tile *tile, mt_target target, float sigma, mt_image goal)
{
    const mt_matrix matrix = mt_matrix_for_lab(mt_signal_to_xyz(&tile->piece->in));
    const mt_mat3 to_xyz = mt_matrix_to_float(matrix),
                  from_xyz = mt_matrix_to_float(mt_matrix_inverse(matrix));
    const mt_rect frame = {0, 0, goal.rect.width, goal.rect.height};
    const mt_bilateral filter = mt_bilateral_plan(frame, sigma, 100, -1);
    const mt_image lightness = mt_image_planes(mt_image_move(goal, frame), 0, 1);
    MT_RUN(target, tile, mt_rgb_to_lab, &to_xyz, goal, goal);
    mt_bilateral_run(tile, target, &filter, lightness, lightness);
    MT_RUN(target, tile, mt_lab_to_rgb, &from_xyz, goal, goal);
}

static void blur(const form *f, mt_tile *tile, mt_target target, mt_image goal)
{
    const float sigma = f->blur_radius * (float)tile->piece->in.scale;
    const mt_blur filter = mt_blur_deriche(sigma);
    if (f->blur_type == BILATERAL)
        blur_within_edges(tile, target, sigma, goal);
    else
        mt_blur_run(tile, target, &filter, goal, goal);
}

void spot_work(const spot *self, mt_tile *tile, mt_target target, mt_image origins, mt_image before,
               mt_image source)
{
    const mt_image goal = mt_image_move(source, self->area);
    const mt_image mask =
        self->rays ? mt_tile_table(tile, self->mask) : mt_tile_scratch(tile, self->area, 1);
    if (!self->rays)
        mt_draw(tile, target, self->figure, origins, mask);
    if (self->form.algorithm == HEAL)
        retouch_heal(tile, target, before, mask, goal);
    else if (self->form.algorithm == BLUR)
        blur(&self->form, tile, target, goal);
    else if (self->form.algorithm == FILL)
        fill(&self->form, tile, target, goal);
    for (int c = 0; c < 3; c++) {
        const mt_io io = {mt_image_planes(before, c, 1), mt_image_planes(goal, c, 1), mask};
        MT_RUN(target, tile, retouch_change, &self->opacity, self->area, io);
    }
    mt_tile_deposit(tile, goal, self->patch);
}
