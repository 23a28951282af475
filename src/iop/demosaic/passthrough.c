#include "kernels/passthrough.h"
#include "stage.h"

static void run_grey(const demosaic_job *job)
{
    const mt_io io = {job->mosaic, job->out};
    DEMOSAIC_STEP(job, show_grey, io.out.rect, io, &job->tile->piece->in.cfa);
}

static void run_photosites(const demosaic_job *job)
{
    const mt_io io = {job->mosaic, job->out};
    DEMOSAIC_STEP(job, show_photosites, io.out.rect, io, &job->tile->piece->in.cfa);
}

const demosaic_stage monochrome = {.run = run_grey};
const demosaic_stage photosites = {.run = run_photosites};
