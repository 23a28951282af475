#include "metol/filters/guided.h"

#include "metol/filters/box.h"
#include "metol/filters/planes.h"
#include "metol/tile.h"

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
    return filter;
}

/* A moment is the mean of gain * first * second. */
typedef struct {
    mt_image first, second; /* the second may be MT_NO_IMAGE */
    float gain;
} product;

static product product_for(const mt_guided *filter, mt_image guide, mt_image in, int moment)
{
    enum {
        P = 3,
        ONE
    };
    static const int factors[GUIDED_MOMENTS][2] = {{0, ONE}, {1, ONE}, {2, ONE}, {P, ONE}, {0, P},
                                                   {1, P},   {2, P},   {0, 0},   {0, 1},   {0, 2},
                                                   {1, 1},   {1, 2},   {2, 2}};
    guide.rect = in.rect;
    const mt_image terms[] = {mt_image_planes(guide, 0, 1), mt_image_planes(guide, 1, 1),
                              mt_image_planes(guide, 2, 1), in, MT_NO_IMAGE};
    const float weight = filter->args.weight, gains[] = {weight, weight, weight, 1, 1};
    const int first = factors[moment][0], second = factors[moment][1];
    return (product){terms[first], terms[second], gains[first] * gains[second]};
}

void mt_guided_measure(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                       mt_image in, mt_image moments)
{
    const mt_image spare = mt_tile_scratch(tile, in.rect, 1);
    for (int i = 0; i < GUIDED_MOMENTS; i++) {
        const product p = product_for(filter, guide, in, i);
        if (p.second.layout.planes)
            MT_RUN(target, tile, guided_multiply, &p.gain, spare.rect,
                   (mt_io){p.first, spare, p.second});
        else
            mt_copy(tile, target, p.first, spare, p.gain);
        mt_reduce(tile, target, spare, mt_image_planes(moments, i, 1), filter->cell);
    }
    mt_tile_release(tile, spare);
}

/* The part of `moments` whose windows a fit needs. */
static mt_image windows_for(const mt_guided *filter, mt_image moments, mt_image fit)
{
    const mt_rect near = mt_rect_grow(fit.rect, filter->radius, filter->radius);
    return mt_image_crop(moments, mt_rect_intersect(moments.rect, near));
}

static void solve(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image means,
                  mt_image fit)
{
    MT_RUN(target, tile, guided_solve, &filter->args, means.rect, (mt_io){means, means});
    mt_box_run(tile, target, MT_BOX_MEAN, filter->radius, means, fit);
}

void mt_guided_fit(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image moments,
                   mt_image fit)
{
    const mt_image means = windows_for(filter, moments, fit);
    mt_box_run(tile, target, MT_BOX_MEAN, filter->radius, moments, means);
    solve(tile, target, filter, means, fit);
}

void mt_guided_apply(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                     mt_image fit, mt_image out)
{
    const mt_io io = {guide, out,
                      filter->cell > 1 ? mt_tile_scratch(tile, out.rect, GUIDED_FIT) : fit};
    if (filter->cell > 1)
        mt_enlarge(tile, target, fit, io.aux, filter->cell);
    MT_RUN(target, tile, guided_apply, &filter->args, out.rect, io);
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
    if (cell > 1) {
        mt_guided_measure(tile, target, filter, guide, in, moments);
        mt_guided_fit(tile, target, filter, moments, fit);
    } else {
        const mt_image means = windows_for(filter, moments, fit);
        for (int i = 0; i < GUIDED_MOMENTS; i++) {
            const product p = product_for(filter, guide, in, i);
            const mt_io io = {p.first, mt_image_planes(means, i, 1), p.second};
            mt_box_moment(tile, target, filter->radius, io, p.gain);
        }
        solve(tile, target, filter, means, fit);
    }
    mt_tile_release(tile, moments);
    mt_guided_apply(tile, target, filter, guide, fit, out);
    mt_tile_release(tile, fit);
}
