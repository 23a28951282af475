#include "metol/filters/wavelets.h"

#include "kernels/filters/comb.h"
#include "metol/device.h"

double mt_wavelet_sigma(int scale)
{
    const double spline = 1.0553651328; /* the Gaussian that fits 1 4 6 4 1 best */
    return spline * sqrt((ldexp(4, 2 * scale) - 1) / 3);
}

double mt_wavelet_place(const mt_signal *signal, double zoom, int scale, int most)
{
    const double widest = MIN((2 << most) + 1, 0.2 * MAX(signal->full_width, signal->full_height));
    const double support = ((4 << scale) + 1) / zoom;
    return widest > 3 ? 1 - (log2((support - 1) / 2) - 0.5) / log2((widest - 1) / 2) : -1;
}

void mt_wavelet_launch(mt_tile *tile, mt_blocks_launch blocks, mt_io io, const mt_taps *taps,
                       const void *args, gsize args_size)
{
    const mt_rect area = io.out.rect;
    const mt_combs combs = mt_combs_for(area, taps);
    if (mt_rect_is_empty(area))
        return;
    blocks.across = mt_blocks_in(area.width, combs.span_x) * combs.shifts_x;
    blocks.down = mt_blocks_in(area.height, combs.span_y) * combs.shifts_y;
    mt_tile_launch_blocks(tile, blocks, area, io, args, args_size);
}

static void blur_in_groups(mt_tile *tile, const wavelet_args *args, mt_io io, gboolean split)
{
    const mt_blocks_launch blocks = {"filters/wavelets_blocks.cl", "wavelet_blocks",
                                     .planes = io.out.layout.planes};
    mt_wavelet_launch(tile, blocks, io, &args->taps, args, sizeof *args);
    if (split)
        MT_RUN(MT_ON_DEVICE, tile, wavelet_subtract, &(int){0}, io.out.rect,
               (mt_io){io.out, mt_image_planes(io.in, 0, io.out.layout.planes)});
}

static void blur(mt_tile *tile, mt_target target, int scale, float least, mt_io io, gboolean split)
{
    const wavelet_args args = {mt_wavelet_taps(scale, io.in.rect), least};
    if (mt_tile_has_groups(tile) && io.in.data != io.out.data) {
        blur_in_groups(tile, &args, io, split);
        return;
    }
    const mt_rect area = io.out.rect;
    const mt_image columns =
        mt_tile_scratch(tile, mt_rect_grow(area, 2 * args.taps.spacing_x, 0), 1);
    const mt_rect known = mt_rect_intersect(columns.rect, io.in.rect);
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        const mt_io down = {mt_image_planes(io.in, plane, 1), columns};
        const mt_io across = {columns, mt_image_planes(io.out, plane, 1), down.in};
        MT_RUN(target, tile, wavelet_down, &args, known, down);
        mt_tile_repeat_edges(tile, columns, known);
        if (split)
            MT_RUN(target, tile, wavelet_across_and_split, &args, area, across);
        else
            MT_RUN(target, tile, wavelet_across, &args, area, across);
    }
    mt_tile_release(tile, columns);
}

void mt_wavelet_blur(mt_tile *tile, mt_target target, int scale, float least, mt_image in,
                     mt_image out)
{
    blur(tile, target, scale, least, (mt_io){in, out}, FALSE);
}

void mt_wavelet_split(mt_tile *tile, mt_target target, int scale, float least, mt_image in,
                      mt_image out)
{
    blur(tile, target, scale, least, (mt_io){in, out}, TRUE);
}
