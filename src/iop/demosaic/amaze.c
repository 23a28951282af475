#include "kernels/demosaic/amaze.h"
#include "bayer.h"

static void estimate_along_axes(const bayer_work *work)
{
    BAYER_STEP(work, amaze_gradients, 12, 21);
    BAYER_STEP(work, amaze_guess_at_chroma, 11, 19);
    BAYER_STEP(work, amaze_guess_at_green, 11, 19);
    BAYER_STEP(work, amaze_differences, 10, 17);
}

static void choose_between_axes(const bayer_work *work)
{
    BAYER_STEP(work, amaze_first_share, 5, 7);
    BAYER_STEP(work, amaze_suspect_texture, 9, 15);
    BAYER_STEP(work, amaze_texture, 8, 13);
    BAYER_STEP(work, amaze_sum_moments, 8, 7);
    BAYER_STEP(work, amaze_area_share, 5, 7);
    BAYER_STEP(work, amaze_decide, 4, 6);
    BAYER_STEP(work, amaze_green, 3, 4);
}

static void consult_diagonals(const bayer_work *work)
{
    BAYER_STEP(work, amaze_roughness, 6, 9);
    BAYER_STEP(work, amaze_diagonals, 5, 7);
    BAYER_STEP(work, amaze_mean, 4, 6);
    BAYER_STEP(work, amaze_second_opinion, 3, 4);
}

static void run(const demosaic_job *job)
{
    bayer_work work = bayer_begin(job, AMAZE_PLANES, BAYER_AS_IT_IS);
    work.args.threshold = MAX(mt_least(mt_rgb_from(job->tile->piece->in.white)), 1);
    work.args.floor = -G_MAXFLOAT;
    estimate_along_axes(&work);
    choose_between_axes(&work);
    consult_diagonals(&work);
    BAYER_STEP(&work, amaze_opposite, 1, 1);
    BAYER_STEP(&work, amaze_at_green, 0, 0);
    bayer_finish(&work);
}

const demosaic_stage amaze = {run, "demosaic/amaze.cl", BAYER_HALO_X(13), 23, AMAZE_PLANES / 2.0f};
