#include "common/filters/box.h"

#include "common/filters/planes.h"
#include "kernels/filters/box.h"

typedef struct {
    mt_tile *tile;
    mt_target target;
    gboolean adds;
    mt_image samples, spare[2]; /* of one layout */
} job;

static box_args plan_pass(const job *j, int length, int shorter, int step)
{
    box_args args = {.run_count = MIN(length, BOX_RADIX)};
    args.single_count = j->adds ? length - args.run_count * shorter : 0;
    for (int i = 0; i < BOX_RADIX; i++)
        args.runs[i] = MIN(i * shorter, length - shorter) * step;
    for (int i = 0; i < args.single_count; i++)
        args.singles[i] = (length - 1 - i) * step;
    return args;
}

/* Combines the run of `length` samples that starts at each pixel. The result is in spare[turn]. */
static mt_image combine_runs(const job *j, int length, gboolean vertical, int turn)
{
    const int shorter = MAX((j->adds ? length : length + BOX_RADIX - 1) / BOX_RADIX, 1);
    mt_io io = {shorter > 1 ? combine_runs(j, shorter, vertical, !turn) : j->samples,
                mt_image_crop(j->spare[turn], j->samples.rect), j->samples};
    *(vertical ? &io.out.rect.height : &io.out.rect.width) -= length - 1;
    const box_args args = plan_pass(j, length, shorter, vertical ? j->samples.layout.stride : 1);
    if (j->adds)
        MT_STEP_ON(j->target, j->tile, box_add, io.out.rect, io, &args);
    else
        MT_STEP_ON(j->target, j->tile, box_least, io.out.rect, io, &args);
    return io.out;
}

void mt_box_run(mt_tile *tile, mt_target target, mt_box_kind kind, int radius, mt_image in,
                mt_image out)
{
    const mt_rect padded = mt_rect_grow(out.rect, radius, radius);
    const mt_image scratch = mt_tile_scratch(tile, padded, MT_BOX_SCRATCH);
    const mt_image first = mt_image_planes(scratch, 0, 1), second = mt_image_planes(scratch, 1, 1),
                   third = mt_image_planes(scratch, 2, 1);
    const box_window window = {mt_rect_intersect(padded, in.rect), radius};
    const gboolean adds = kind == MT_BOX_MEAN;
    const float sign = kind == MT_BOX_GREATEST ? -1 : 1;
    for (int plane = 0; plane < out.layout.planes; plane++) {
        mt_fill_around(tile, target, first, window.known, adds ? 0 : G_MAXFLOAT);
        mt_copy(tile, target, mt_image_planes(in, plane, 1), mt_image_crop(first, window.known),
                sign);
        const mt_image columns = combine_runs(&(job){tile, target, adds, first, {second, third}},
                                              2 * radius + 1, TRUE, 0);
        const mt_image squares = combine_runs(&(job){tile, target, adds, columns, {first, third}},
                                              2 * radius + 1, FALSE, 0);
        const mt_io io = {mt_image_move(squares, out.rect), mt_image_planes(out, plane, 1)};
        if (adds)
            MT_STEP_ON(target, tile, box_divide, out.rect, io, &window);
        else
            mt_copy(tile, target, io.in, io.out, sign);
    }
    mt_tile_release(tile, scratch);
}
