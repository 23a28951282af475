#include "bayer.h"

bayer_args bayer_args_for(const bayer_method *method, const mt_signal *in)
{
    const int chroma_column = mt_cfa_colour(&in->cfa, 0, 0) == 1;
    const float unit =
        method->works_on_unit_range ? MAX(mt_greatest(mt_rgb_from(in->white)), 1) : 1;
    return (bayer_args){
        .chroma_column = chroma_column,
        .even_colour = mt_cfa_colour(&in->cfa, chroma_column, 0),
        .least = method->works_on_unit_range ? 0 : -G_MAXFLOAT,
        .gain = 1 / unit,
        .unit = unit,
    };
}

static mt_rect pairs_of(mt_rect pixels)
{
    const int first = pixels.x >> 1, last = (pixels.x + pixels.width - 1) >> 1;
    return (mt_rect){first, pixels.y, last - first + 1, pixels.height};
}

mt_rect bayer_input(const bayer_method *method, mt_rect out)
{
    const mt_rect pairs = mt_rect_grow(pairs_of(out), method->margin, method->halo);
    return (mt_rect){2 * pairs.x, pairs.y, 2 * pairs.width, pairs.height};
}

/* What bayer_merge() does, but for whole pairs, so that it vectorises. */
static void merge_on_cpu(mt_io io, bayer_args args)
{
    const mt_rect out = io.out.rect;
    const int first = (out.x + 1) >> 1, end = (out.x + out.width) >> 1;
    const mt_rect whole_pairs = {first, out.y, end - first, out.height};
    MT_FOR_EACH_ROW (out, y) {
        for (int colour = 0; colour < 3; colour++) {
            const int even = bayer_plane_for(&args, colour, 0, y);
            const int odd = bayer_plane_for(&args, colour, 1, y);
            MT_FOR_EACH_COLUMN (whole_pairs, pair) {
                float *pixels = mt_sample(io.out, colour, 2 * pair, y);
                pixels[0] = bayer_result(io.aux, &args, even, pair, y);
                pixels[1] = bayer_result(io.aux, &args, odd, pair, y);
            }
        }
        if (out.x & 1)
            bayer_merge(io, &args, out.x, y);
        if ((out.x + out.width) & 1)
            bayer_merge(io, &args, out.x + out.width - 1, y);
    }
}

void bayer_demosaic(const bayer_method *method, mt_tile *tile, mt_target target,
                    const bayer_args *args)
{
    const mt_rect pairs = pairs_of(tile->out.rect);
    const mt_rect all = mt_rect_grow(pairs, method->margin, method->halo);
    const mt_io io = mt_tile_io(tile, mt_tile_scratch(tile, all, method->planes));
    MT_STEP_ON(target, tile, bayer_split, all, io, args);
    method->interpolate(tile, target, io, pairs, args);
    if (target == MT_ON_DEVICE)
        MT_LAUNCH_STEP(tile, bayer_merge, io.out.rect, io, args);
    else
        merge_on_cpu(io, *args);
}
