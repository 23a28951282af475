#include "metol/filters/detail.h"

#include "kernels/smoothing.h"
#include "stage.h"

static void smooth(const demosaic_job *job, mt_image in, mt_image out)
{
    DEMOSAIC_STEP(job, smooth_colours, out.rect, ((mt_io){in, out}), &(int){0});
}

static void run_smoothing(const demosaic_job *job)
{
    smooth(job, job->in, job->out);
}

/* Flat areas get the linear interpolation, twice smoothed, which makes no patterns of noise. */
static void run_dual(const demosaic_job *job)
{
    const mt_piece *piece = job->tile->piece;
    const mt_rect area = job->out.rect;
    const mt_image linear = mt_tile_scratch(job->tile, mt_rect_grow(area, 2, 2), 3);
    const mt_image smoother = mt_tile_scratch(job->tile, mt_rect_grow(area, 1, 1), 3);
    interpolate_linearly(job, linear);
    smooth(job, linear, smoother);
    smooth(job, smoother, job->out);

    const float threshold = 0.005f * mt_pow(demosaic_params_of(piece)->dual_thrs, 1.1f);
    const mt_image mask =
        mt_detail_mask(job->tile, job->target, job->in, area, piece->in.balance, threshold);
    DEMOSAIC_STEP(job, lay_over, area, ((mt_io){job->in, job->out, mask}), &(int){0});
}

const demosaic_stage colour_smoothing = {
    .run = run_smoothing, .program = "kernels/smoothing.cl", .halo_x = 1, .halo_y = 1};
const demosaic_stage dual_blend = {.run = run_dual,
                                   .program = "kernels/smoothing.cl",
                                   .halo_x = MT_DETAIL_HALO,
                                   .halo_y = MT_DETAIL_HALO};
