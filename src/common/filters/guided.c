#include "common/filters/guided.h"

#include "common/filters/box.h"
#include "common/filters/planes.h"

enum {
    FEWEST_CELLS = 9, /* along a window */
    LARGEST_CELL = 8  /* one that the picture's edge cuts counts as a whole one */
};
#define WIDTH_TOLERANCE 0.03

/* The largest cell of which an odd number spans the window. */
mt_guided mt_guided_plan(int radius, guided_args args)
{
    const int width = 2 * radius + 1;
    mt_guided filter = {.cell = CLAMP(width / FEWEST_CELLS, 1, LARGEST_CELL), .args = args};
    while (filter.cell > 1 &&
           ABS((width / filter.cell | 1) * filter.cell - width) > WIDTH_TOLERANCE * width)
        filter.cell--;
    filter.radius = width / filter.cell / 2;
    const int cell = filter.cell;
    filter.halo = cell == 1 ? 2 * radius : (2 * filter.radius + 2) * cell;
    filter.scratch_planes =
        (float)(GUIDED_MOMENTS + GUIDED_FIT + MT_BOX_SCRATCH) / (float)(cell * cell) +
        (cell > 1 ? GUIDED_FIT + 0.5f : 0);
    return filter;
}

void mt_guided_measure(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                       mt_image in, mt_image moments)
{
    enum {
        P = 3,
        ONE
    };
    static const int factors[GUIDED_MOMENTS][2] = {{0, ONE}, {1, ONE}, {2, ONE}, {P, ONE}, {0, P},
                                                   {1, P},   {2, P},   {0, 0},   {0, 1},   {0, 2},
                                                   {1, 1},   {1, 2},   {2, 2}};
    const mt_image terms[] = {mt_image_planes(guide, 0, 1), mt_image_planes(guide, 1, 1),
                              mt_image_planes(guide, 2, 1), in, MT_NO_IMAGE};
    const float weight = filter->args.weight, gains[] = {weight, weight, weight, 1, 1};
    const gboolean reduces = filter->cell > 1;
    const mt_image spare = reduces ? mt_tile_scratch(tile, in.rect, 1) : MT_NO_IMAGE;
    for (int i = 0; i < GUIDED_MOMENTS; i++) {
        const int first = factors[i][0], second = factors[i][1];
        const mt_image moment = mt_image_planes(moments, i, 1);
        const mt_io io = {terms[first], reduces ? spare : moment, terms[second]};
        const float gain = gains[first] * gains[second];
        if (second == ONE)
            mt_copy(tile, target, io.in, io.out, gain);
        else
            MT_STEP_ON(target, tile, guided_multiply, io.out.rect, io, &gain);
        if (reduces)
            mt_reduce(tile, target, spare, moment, filter->cell);
    }
    mt_tile_release(tile, spare);
}

void mt_guided_fit(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image moments,
                   mt_image fit)
{
    const int radius = filter->radius;
    const mt_image means = mt_image_crop(
        moments, mt_rect_intersect(moments.rect, mt_rect_grow(fit.rect, radius, radius)));
    const mt_io io = {means, means};
    mt_box_run(tile, target, MT_BOX_MEAN, radius, moments, means);
    MT_STEP_ON(target, tile, guided_solve, means.rect, io, &filter->args);
    mt_box_run(tile, target, MT_BOX_MEAN, radius, means, fit);
}

void mt_guided_apply(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                     mt_image fit, mt_image out)
{
    const mt_io io = {guide, out,
                      filter->cell > 1 ? mt_tile_scratch(tile, out.rect, GUIDED_FIT) : fit};
    if (filter->cell > 1)
        mt_enlarge(tile, target, fit, io.aux, filter->cell);
    MT_STEP_ON(target, tile, guided_apply, out.rect, io, &filter->args);
    if (filter->cell > 1)
        mt_tile_release(tile, io.aux);
}

void mt_guided_run(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                   mt_image in, mt_image out)
{
    const int cell = filter->cell, border = cell > 1;
    in.rect = mt_rect_intersect(in.rect, mt_rect_grow(out.rect, filter->halo, filter->halo));
    const mt_image moments = mt_tile_scratch(tile, mt_rect_cells(in.rect, cell), GUIDED_MOMENTS);
    const mt_rect read = mt_rect_grow(mt_rect_cells(out.rect, cell), border, border);
    const mt_image fit = mt_tile_scratch(tile, mt_rect_intersect(read, moments.rect), GUIDED_FIT);
    mt_guided_measure(tile, target, filter, guide, in, moments);
    mt_guided_fit(tile, target, filter, moments, fit);
    mt_tile_release(tile, moments);
    mt_guided_apply(tile, target, filter, guide, fit, out);
    mt_tile_release(tile, fit);
}
