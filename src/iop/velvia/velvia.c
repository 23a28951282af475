/* Velvia: more saturation, mostly for dull colours. */
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "velvia.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(velvia_args *)piece->data = (velvia_args){p->strength / 100, 1 - p->bias, 1 / (2 - p->bias)};
    if (p->strength <= 0)
        piece->footprint = MT_FOOTPRINT_NONE;
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const velvia_args *args = tile->piece->data;
    MT_RUN(target, tile, velvia, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "velvia.cl",
    .data_size = sizeof(velvia_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
