/* An unsharp mask on lightness. */
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "sharpen.h"

typedef struct {
    sharpen_args args;
    mt_blur blur;
    mt_rect inner; /* darktable leaves a rim as wide as the blur alone */
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const float sigma = p->radius * (float)piece->in.scale;
    const int reach = (int)MIN(ceilf(2.5f * sigma), 12);
    *d = (data){{p->amount, p->threshold},
                mt_blur_truncated(sigma, reach),
                mt_rect_grow(mt_signal_frame(&piece->in), -reach, -reach)};
    piece->footprint =
        reach && !mt_rect_is_empty(d->inner) ? MT_FOOTPRINT_LOCAL : MT_FOOTPRINT_NONE;
    piece->halo = d->blur.halo;
    return TRUE;
}

static void unsharp_mask(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = mt_rect_intersect(tile->out.rect, d->inner);
    mt_copy(tile, target, tile->in, tile->out, 1);
    if (mt_rect_is_empty(area))
        return;
    const mt_image blurred = mt_tile_scratch(tile, area, 1);
    mt_blur_run(tile, target, &d->blur, mt_tile_picture(tile), blurred);
    MT_RUN(target, tile, sharpen, &d->args, area, mt_tile_io(tile, blurred));
}

MT_DEFINE_HOOKS(process, unsharp_mask)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "sharpen.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
