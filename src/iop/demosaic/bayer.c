#include "bayer.h"

bayer_args bayer_args_for(const mt_signal *in, bayer_range range)
{
    const int chroma_column = mt_cfa_colour(&in->cfa, 0, 0) == 1;
    const float unit = range == BAYER_UNIT_RANGE ? MAX(mt_greatest(mt_rgb_from(in->white)), 1) : 1;
    return (bayer_args){
        .chroma_column = chroma_column,
        .even_colour = mt_cfa_colour(&in->cfa, chroma_column, 0),
        .least = range == BAYER_UNIT_RANGE ? 0 : -G_MAXFLOAT,
        .gain = 1 / unit,
        .unit = unit,
    };
}

mt_rect bayer_pairs_of(mt_rect pixels)
{
    const int first = pixels.x >> 1, last = (pixels.x + pixels.width - 1) >> 1;
    return (mt_rect){first, pixels.y, last - first + 1, pixels.height};
}

bayer_work bayer_begin(const demosaic_job *job, int planes, bayer_range range)
{
    bayer_work work = {job,
                       bayer_args_for(&job->tile->piece->in, range),
                       {job->mosaic, job->out},
                       bayer_pairs_of(job->out.rect)};
    const mt_rect all = mt_rect_grow(work.pairs, job->stage->halo_x / 2, job->stage->halo_y);
    work.io.aux = mt_tile_scratch_with_spare(job->tile, all, planes);
    DEMOSAIC_STEP(job, bayer_split, all, work.io, &work.args);
    return work;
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

void bayer_finish(const bayer_work *work)
{
    if (work->job->target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, work->job->tile, bayer_merge, &work->args, work->io.out.rect,
               work->io);
    else
        merge_on_cpu(work->io, work->args);
}
