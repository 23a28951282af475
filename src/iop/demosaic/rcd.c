#include "kernels/demosaic/rcd.h"
#include "bayer.h"

/* darktable's RCD leaves the outermost pixels of an export to PPG. */
static void redo_rim(const demosaic_job *whole)
{
    const demosaic_stage stage = ppg(FALSE);
    demosaic_job job = *whole;
    job.stage = &stage;
    mt_rect sides[4];
    mt_rect_rim(demosaic_exported(job.tile->piece), 7, sides);
    for (int i = 0; i < 4; i++) {
        job.out = mt_image_crop(whole->out, mt_rect_intersect(whole->out.rect, sides[i]));
        if (!mt_rect_is_empty(job.out.rect))
            stage.run(&job);
    }
}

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
    redo_rim(job);
}

const demosaic_stage rcd = {run, "demosaic/rcd.cl", BAYER_HALO_X(6), 10, RCD_PLANES / 2.0f};
