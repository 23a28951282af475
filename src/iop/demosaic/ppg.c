#include "kernels/demosaic/ppg.h"
#include "bayer.h"

static void interpolate(const bayer_work *work)
{
    BAYER_STEP(work, ppg_green, 1, 1);
    BAYER_STEP(work, ppg_red_and_blue, 0, 0);
    bayer_finish(work);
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
    BAYER_STEP(&work, ppg_take_median, 3, 4);
    interpolate(&work);
}

demosaic_stage ppg(gboolean with_median)
{
    const int more = with_median ? 1 : 0;
    return (demosaic_stage){with_median ? run_with_median : run, "demosaic/rcd.cl",
                            BAYER_HALO_X(3 + more), 4 + 2 * more, BAYER_PLANES / 2.0f};
}
