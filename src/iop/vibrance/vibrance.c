/* Vibrance: a gain of chroma that grows with the chroma. */
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "vibrance.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(vibrance_args *)piece->data = (vibrance_args){p->amount / 100 / 256};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const vibrance_args *args = tile->piece->data;
    MT_RUN(target, tile, vibrance, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "vibrance.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(vibrance_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
