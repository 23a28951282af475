/* Laplace's equation by cascadic multigrid: each level starts from the solution at half its size,
 * and over-relaxation at Young's optimum then shrinks what is left of the error about 8 times. */
#include "heal.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

#include "retouch.h"

enum {
    FEWEST_SWEEPS = 16,
    MOST_SWEEPS = 400
};

void retouch_accumulate(mt_tile *tile, mt_target target, mt_image in, mt_image out, float gain)
{
    const mt_rect area = mt_rect_intersect(in.rect, out.rect);
    for (int c = 0; c < out.layout.planes && !mt_rect_is_empty(area); c++) {
        const mt_io io = {mt_image_planes(in, c, 1), mt_image_planes(out, c, 1)};
        MT_RUN(target, tile, retouch_add, &gain, area, io);
    }
}

static void relax(mt_tile *tile, mt_target target, mt_image weights, mt_image surface,
                  mt_image spare)
{
    const mt_io there = {surface, spare, weights}, back = {spare, surface, weights};
    const int sweeps =
        CLAMP(MIN(surface.rect.width, surface.rect.height) / 3, FEWEST_SWEEPS, MOST_SWEEPS);
    for (int half = 0; half < 2 * sweeps; half++) {
        const mt_io io = half % 2 ? back : there;
        const retouch_sweep args = {half % 2, 2 / (1 + (float)G_PI / (float)(3 * sweeps))};
        MT_RUN(target, tile, retouch_relax, &args, surface.rect, io);
    }
}

/* `rim` is three planes of weighted values, and then their weights. The result is scratch. */
static mt_image solve(mt_tile *tile, mt_target target, mt_image rim)
{
    const mt_rect area = rim.rect;
    const mt_image padded = mt_tile_scratch(tile, mt_rect_grow(area, 1, 1), 4);
    const mt_image all = mt_image_crop(padded, area), surface = mt_image_planes(all, 0, 3);
    const mt_image weights = mt_image_planes(rim, 3, 1);
    mt_fill(tile, target, padded, 0);
    if (MAX(area.width, area.height) > 2) {
        const mt_image smaller = mt_tile_scratch(tile, mt_rect_cells(area, 2), 4);
        mt_reduce(tile, target, rim, smaller, 2);
        mt_enlarge(tile, target, solve(tile, target, smaller), surface, 2);
    }
    for (int c = 0; c < 3; c++) {
        const mt_io io = {mt_image_planes(rim, c, 1), mt_image_planes(surface, c, 1), weights};
        MT_RUN(target, tile, retouch_pin, &c, area, io);
        relax(tile, target, weights, io.out, mt_image_planes(all, 3, 1));
    }
    return surface;
}

void retouch_heal(mt_tile *tile, mt_target target, mt_image destination, mt_image mask,
                  mt_image source)
{
    const mt_rect area = source.rect;
    /* darktable pads an odd width with a column of no difference, which counts as rim. */
    const mt_rect padded = {area.x, area.y, area.width + area.width % 2, area.height};
    const mt_image rim = mt_tile_scratch(tile, padded, 5);
    const mt_image difference = mt_image_crop(mt_image_planes(rim, 0, 3), area);
    const mt_io weigh = {mt_image_planes(rim, 4, 1), mt_image_planes(rim, 3, 1)};
    mt_fill_around(tile, target, rim, area, 0);
    mt_copy(tile, target, mask, mt_image_crop(weigh.in, area), 1);
    mt_copy(tile, target, destination, difference, 1);
    retouch_accumulate(tile, target, source, difference, -1);
    MT_RUN(target, tile, retouch_rim, &area.x, padded, weigh);
    for (int c = 0; c < 3; c++) {
        const mt_io io = {mt_image_planes(rim, c, 1), mt_image_planes(rim, c, 1), weigh.out};
        MT_RUN(target, tile, retouch_weigh, &c, area, io);
    }
    const mt_image at_origin = mt_image_move(rim, (mt_rect){0, 0, padded.width, padded.height});
    retouch_accumulate(tile, target, mt_image_move(solve(tile, target, at_origin), padded), source,
                       1);
}
