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

gboolean spot_place(spot *self, mt_piece *piece, const mt_shape *shape)
{
    const int tool = self->form.algorithm;
    mt_spot *outline = &self->outline;
    if (tool < CLONE || (tool == BLUR && self->form.blur_radius <= 0.1f) ||
        !mt_spot_init(outline, piece, shape))
        return FALSE;
    if (tool != CLONE && tool != HEAL)
        outline->dx = outline->dy = 0;
    else if (outline->dx == 0 && outline->dy == 0)
        return FALSE;
    /* The very pixels that darktable takes, since a blur repeats its edges. */
    const mt_rect box = {outline->box.x + 1, outline->box.y + 1, outline->box.width,
                         outline->box.height};
    const int rim = tool == HEAL;
    self->area = mt_spot_with_source(outline, piece, mt_rect_grow(box, rim, rim));
    self->source = mt_spot_source(outline, self->area);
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
        self->outline.rays ? mt_tile_table(tile, self->mask) : mt_tile_scratch(tile, self->area, 1);
    if (!self->outline.rays)
        mt_draw(tile, target, self->outline.figure, origins, mask);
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
