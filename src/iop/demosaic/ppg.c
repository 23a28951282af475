#include "kernels/ppg.h"
#include "bayer.h"

/* The hull of what an area has in common with a frame's rim. */
static mt_rect part_in_rim(mt_rect area, mt_rect frame, int thickness)
{
    mt_rect sides[4], hull = {0};
    mt_rect_rim(frame, thickness, sides);
    for (int i = 0; i < 4; i++) {
        const mt_rect part = mt_rect_intersect(area, sides[i]);
        if (!mt_rect_is_empty(part))
            hull = mt_rect_is_empty(hull) ? part : mt_rect_hull(hull, part);
    }
    return hull;
}

static ppg_rim_args rim_of(const bayer_work *work)
{
    const mt_piece *piece = work->job->tile->piece;
    return (ppg_rim_args){work->args, piece->in.cfa, demosaic_exported(piece)};
}

static void interpolate(const bayer_work *work)
{
    const demosaic_job *job = work->job;
    const ppg_rim_args rim = rim_of(work);
    const mt_rect greens =
        part_in_rim(mt_rect_grow(job->out.rect, 1, 1), rim.frame, PPG_GREEN_REACH);
    const mt_rect colours = part_in_rim(job->out.rect, rim.frame, PPG_COLOUR_REACH);

    BAYER_STEP(work, ppg_green, 1, 1);
    if (!mt_rect_is_empty(greens))
        DEMOSAIC_STEP(job, ppg_rim_green, bayer_pairs_of(greens), work->io, &rim);
    BAYER_STEP(work, ppg_red_and_blue, 0, 0);
    bayer_finish(work);
    if (!mt_rect_is_empty(colours))
        DEMOSAIC_STEP(job, ppg_rim_colours, colours, work->io, &rim);
}

static void run(const demosaic_job *job)
{
    const bayer_work work = bayer_begin(job, BAYER_PLANES, BAYER_AS_IT_IS);
    interpolate(&work);
}

static void run_with_median(const demosaic_job *job)
{
    bayer_work work = bayer_begin(job, BAYER_PLANES, BAYER_AS_IT_IS);
    work.args.threshold = demosaic_params_of(job->tile->piece)->median_thrs;
    BAYER_STEP(&work, ppg_median, 3, 4);
    const ppg_rim_args rim = rim_of(&work);
    DEMOSAIC_INNER_STEP(job, ppg_take_median, mt_rect_grow(work.pairs, 3, 4), work.io, &rim);
    interpolate(&work);
}

demosaic_stage ppg(gboolean with_median)
{
    const int more = with_median ? 1 : 0;
    return (demosaic_stage){.run = with_median ? run_with_median : run,
                            .program = "kernels/rcd.cl",
                            .halo_x = BAYER_HALO_X(3 + more),
                            .halo_y = 4 + 2 * more};
}

void ppg_redo_rim(const demosaic_job *whole, int thickness)
{
    const demosaic_stage stage = ppg(FALSE);
    demosaic_job job = *whole;
    job.stage = &stage;
    job.tile->program = stage.program;
    mt_rect sides[4];
    mt_rect_rim(demosaic_exported(job.tile->piece), thickness, sides);
    for (int i = 0; i < 4; i++) {
        job.out = mt_image_crop(whole->out, mt_rect_intersect(whole->out.rect, sides[i]));
        if (!mt_rect_is_empty(job.out.rect))
            stage.run(&job);
    }
}
