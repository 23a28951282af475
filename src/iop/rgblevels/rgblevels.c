/* RGB levels: a black point, a white point and a power between them. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"

#include "costs.h"
#include "params.h"
#include "rgblevels.h"

typedef struct {
    rgblevels_args args;
    gboolean by_norm;
} data;

/* The power is 1 with the grey half way, and 10 with the grey at the white. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    float black[3], gain[3], power[3];
    for (int c = 0; c < 3; c++) {
        const float *levels = &p->levels[p->autoscale == LINKED ? 0 : 3 * c];
        if (!(levels[0] < levels[2]))
            return mt_fail(error, MT_ERROR_INPUT, "the black %g is not below the white %g",
                           levels[0], levels[2]);
        black[c] = levels[0];
        gain[c] = 1 / (levels[2] - levels[0]);
        power[c] = powf(10, 2 * (levels[1] - levels[0]) * gain[c] - 1);
    }
    *(data *)piece->data = (data){{mt_rgb_from(black), mt_rgb_from(gain), mt_rgb_from(power),
                                   mt_norm_new(p->preserve_colors, mt_signal_to_xyz(&piece->in))},
                                  p->autoscale == LINKED && p->preserve_colors != MT_NORM_NONE};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->by_norm)
        MT_RUN(target, tile, rgblevels_by_norm, &d->args, tile->out, tile->out);
    else
        MT_RUN(target, tile, rgblevels_each, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "rgblevels.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
