/* Colour correction: a tint that changes evenly from black to white. */
#include "metol/iop.h"

#include "colorcorrection.h"
#include "costs.h"
#include "params.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(colorcorrection_args *)piece->data = (colorcorrection_args){
        .black = {p->loa, p->lob},
        .slope = {(p->hia - p->loa) / 100, (p->hib - p->lob) / 100},
        .saturation = p->saturation,
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const colorcorrection_args *args = tile->piece->data;
    MT_RUN(target, tile, colorcorrection, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorcorrection.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(colorcorrection_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
