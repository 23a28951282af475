#include "kernels/lmmse.h"
#include "bayer.h"

/* After the estimate, each step reads one pair and one row further. */
static int medians_for(int refinement)
{
    return refinement < 2 ? refinement : 3;
}

static int steps_after_spreading(int refinement)
{
    return medians_for(refinement) + 3 * MAX(refinement - 2, 0);
}

static void estimate(const bayer_work *work, int more)
{
    BAYER_STEP(work, lmmse_encode, more + 5, more + 10);
    BAYER_STEP(work, lmmse_differences, more + 4, more + 8);
    BAYER_STEP(work, lmmse_low_pass, more + 2, more + 4);
    BAYER_STEP(work, lmmse_fuse, more, more);
}

static void find_colours(bayer_work work, int refinement)
{
    int more = steps_after_spreading(refinement);
    work.io.in = mt_image_planes(work.io.aux, LMMSE_NOISY, 4);
    work.io.out = mt_image_planes(work.io.aux, LMMSE_SMOOTH, 4);
    BAYER_STEP(&work, lmmse_spread, more, more);
    for (int pass = 0; pass < medians_for(refinement); pass++) {
        more--;
        BAYER_STEP(&work, lmmse_median, more, more);
        work.io = (mt_io){work.io.out, work.io.in, work.io.aux};
    }
    for (; more > 0; more -= 3) {
        BAYER_STEP(&work, lmmse_refine_green, more - 1, more - 1);
        BAYER_STEP(&work, lmmse_refine_at_green, more - 2, more - 2);
        BAYER_STEP(&work, lmmse_refine_opposite, more - 3, more - 3);
    }
    BAYER_STEP(&work, lmmse_colours, 0, 0);
    for (int plane = 0; plane < BAYER_PLANES; plane++) {
        work.io.out = mt_image_planes(work.io.aux, plane, 1);
        BAYER_STEP(&work, lmmse_decode, 0, 0);
    }
}

static void run(const demosaic_job *job)
{
    const int refinement = demosaic_params_of(job->tile->piece)->lmmse_refine;
    const bayer_work work = bayer_begin(job, LMMSE_PLANES, BAYER_UNIT_RANGE);
    estimate(&work, steps_after_spreading(refinement) + 1);
    find_colours(work, refinement);
    bayer_finish(&work);
    ppg_redo_rim(job, 4);
}

demosaic_stage lmmse(int refinement)
{
    const int more = steps_after_spreading(refinement) + 1;
    return (demosaic_stage){.run = run,
                            .program = "kernels/lmmse.cl",
                            .halo_x = BAYER_HALO_X(more + 5),
                            .halo_y = more + 10};
}
