#include "kernels/vng.h"
#include "stage.h"

void interpolate_linearly(const demosaic_job *job, mt_image out)
{
    const mt_cfa *cfa = &job->tile->piece->in.cfa;
    const mt_io io = {job->mosaic, out};
    if (cfa->period == 2)
        DEMOSAIC_STEP(job, vng4_linear, out.rect, io, cfa);
    else
        DEMOSAIC_STEP(job, vng_linear, out.rect, io, cfa);
}

static void run_blocks(const demosaic_job *job, const char *kernel)
{
    const mt_rect area = job->out.rect;
    const mt_blocks_launch blocks = {"kernels/vng_blocks.cl", kernel,
                                     mt_blocks_in(area.width, VNG_BLOCK),
                                     mt_blocks_in(area.height, VNG_BLOCK)};
    mt_tile_launch_blocks(job->tile, blocks, area, (mt_io){job->mosaic, job->out},
                          &job->tile->piece->in.cfa, sizeof(mt_cfa));
}

static void run_bayer(const demosaic_job *job)
{
    if (mt_tile_has_groups(job->tile)) {
        run_blocks(job, "vng4_blocks");
        return;
    }
    const mt_io io = {job->mosaic, job->out};
    DEMOSAIC_STEP(job, vng4_interpolate, io.out.rect, io, &job->tile->piece->in.cfa);
}

static void run_xtrans(const demosaic_job *job)
{
    if (mt_tile_has_groups(job->tile)) {
        run_blocks(job, "vng_blocks");
        return;
    }
    const mt_io io = {job->mosaic, job->out,
                      mt_tile_scratch(job->tile, mt_rect_grow(job->out.rect, 1, 1), 3)};
    interpolate_linearly(job, io.aux);
    DEMOSAIC_STEP(job, vng_interpolate, io.out.rect, io, &job->tile->piece->in.cfa);
}

const demosaic_stage vng4 = {
    .run = run_bayer, .program = "kernels/vng.cl", .halo_x = 2, .halo_y = 2};
const demosaic_stage vng = {
    .run = run_xtrans, .program = "kernels/vng.cl", .halo_x = 2, .halo_y = 2};
