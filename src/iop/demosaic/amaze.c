/* darktable takes three of AMaZE's choices in place, so that each sees those made before it. No
 * tile could know them all; a few rounds, each seeing the last, come close. */
#include "kernels/amaze.h"
#include "bayer.h"

enum {
    ROUNDS = 3, /* of deciding a share */
};

static void estimate_along_axes(const bayer_work *work)
{
    BAYER_STEP(work, amaze_gradients, 12 + ROUNDS, 22 + ROUNDS);
    BAYER_STEP(work, amaze_guess_at_chroma, 11 + ROUNDS, 20 + ROUNDS);
    BAYER_STEP(work, amaze_guess_at_green, 11 + ROUNDS, 20 + ROUNDS);
    const int sets[] = {AMAZE_BY_RATIO, AMAZE_DRAFT, AMAZE_DIFFERENCE};
    bayer_work round = *work;
    for (int i = 0; i < 2; i++) {
        round.io.in = mt_image_planes(work->io.aux, sets[i], 4);
        round.io.out = mt_image_planes(work->io.aux, sets[i + 1], 4);
        BAYER_STEP(&round, amaze_differences, 10 + ROUNDS - i, 18 + ROUNDS - 2 * i);
    }
}

static void decide(const bayer_work *work, int first, int result)
{
    bayer_work round = *work;
    round.io.out = round.io.aux = mt_image_planes(work->io.aux, first, 1);
    for (int left = ROUNDS - 1; left >= 0; left--) {
        round.io.in = round.io.out;
        round.io.out = mt_image_planes(work->io.aux, left & 1 ? AMAZE_DRAFT : result, 1);
        BAYER_STEP(&round, amaze_decide, 4 + left, 6 + left);
    }
}

static void choose_between_axes(const bayer_work *work)
{
    BAYER_STEP(work, amaze_first_share, 4 + ROUNDS, 6 + ROUNDS);
    BAYER_STEP(work, amaze_suspect_texture, 8 + ROUNDS, 14 + ROUNDS);
    BAYER_STEP(work, amaze_texture, 7 + ROUNDS, 12 + ROUNDS);
    BAYER_STEP(work, amaze_sum_moments, 7 + ROUNDS, 6 + ROUNDS);
    BAYER_STEP(work, amaze_area_share, 4 + ROUNDS, 6 + ROUNDS);
    decide(work, AMAZE_FIRST_SHARE, AMAZE_SHARE);
    BAYER_STEP(work, amaze_curvatures, 4, 6);
    BAYER_STEP(work, amaze_green, 3, 4);
}

static void consult_diagonals(const bayer_work *work)
{
    BAYER_STEP(work, amaze_roughness, 5 + ROUNDS, 8 + ROUNDS);
    BAYER_STEP(work, amaze_diagonals, 4 + ROUNDS, 6 + ROUNDS);
    decide(work, AMAZE_FIRST_RISING_SHARE, AMAZE_RISING_SHARE);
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

const demosaic_stage amaze = {.run = run,
                              .program = "kernels/amaze.cl",
                              .halo_x = BAYER_HALO_X(13 + ROUNDS),
                              .halo_y = 24 + ROUNDS};
