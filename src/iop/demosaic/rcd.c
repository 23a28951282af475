#include "kernels/rcd.h"
#include "bayer.h"

static void run(const demosaic_job *job)
{
    const bayer_work work = bayer_begin(job, RCD_PLANES, BAYER_UNIT_RANGE);
    BAYER_STEP(&work, rcd_chroma_direction, 4, 6);
    BAYER_STEP(&work, rcd_low_pass, 4, 7);
    BAYER_STEP(&work, rcd_green, 3, 5);
    BAYER_STEP(&work, rcd_diagonal_direction, 3, 4);
    BAYER_STEP(&work, rcd_opposite, 2, 3);
    BAYER_STEP(&work, rcd_green_direction, 1, 1);
    BAYER_STEP(&work, rcd_at_green, 0, 0);
    bayer_finish(&work);
    ppg_redo_rim(job, 7);
}

const demosaic_stage rcd = {
    .run = run, .program = "kernels/rcd.cl", .halo_x = BAYER_HALO_X(6), .halo_y = 10};
