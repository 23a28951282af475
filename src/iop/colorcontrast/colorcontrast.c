/* Colour contrast: a gain and an offset for each of a* and b*. */
#include "metol/iop.h"

#include "colorcontrast.h"
#include "costs.h"
#include "params.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    *(colorcontrast_args *)piece->data = (colorcontrast_args){
        .gain = {p->a_steepness, p->b_steepness},
        .offset = {p->a_offset, p->b_offset},
        .most = p->unbound ? G_MAXFLOAT : 128,
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const colorcontrast_args *args = tile->piece->data;
    MT_RUN(target, tile, colorcontrast, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorcontrast.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(colorcontrast_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
