/* Fill light: a gain of lightness within a bell of tones. */
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "relight.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(relight_args *)piece->data = (relight_args){p->ev, 100 * p->center, 0.4f / p->width};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const relight_args *args = tile->piece->data;
    MT_RUN(target, tile, relight, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "relight.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(relight_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
