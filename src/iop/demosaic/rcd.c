#include "kernels/rcd.h"
#include "bayer.h"

#define RUN_STEP(step, more_pairs, more_rows) BAYER_STEP(&work, step, more_pairs, more_rows);

static void run_steps(const demosaic_job *job)
{
    const bayer_work work = bayer_begin(job, RCD_PLANES, BAYER_UNIT_RANGE);
    RCD_STEPS(RUN_STEP)
    bayer_finish(&work);
}

static void run_blocks(const demosaic_job *job)
{
    const bayer_args args = bayer_args_for(&job->tile->piece->in, BAYER_UNIT_RANGE);
    const mt_rect pairs = bayer_pairs_of(job->out.rect);
    const mt_blocks_launch blocks = {"kernels/rcd_blocks.cl", "rcd_blocks",
                                     mt_blocks_in(pairs.width, RCD_BLOCK),
                                     mt_blocks_in(pairs.height, RCD_BLOCK)};
    mt_tile_launch_blocks(job->tile, blocks, job->out.rect, (mt_io){job->mosaic, job->out}, &args,
                          sizeof args);
}

static void run(const demosaic_job *job)
{
    (mt_tile_has_groups(job->tile) ? run_blocks : run_steps)(job);
    ppg_redo_rim(job, 7);
}

const demosaic_stage rcd = {
    .run = run, .program = "kernels/rcd.cl", .halo_x = BAYER_HALO_X(RCD_PAIRS), .halo_y = RCD_ROWS};
