/* Negadoctor: from a scanned negative to a print. */
#include "metol/iop.h"

#include "costs.h"
#include "negadoctor.h"
#include "params.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    float slope[3], offset[3];
    for (int c = 0; c < 3; c++) {
        slope[c] = p->wb_high[c] / p->D_max;
        offset[c] = p->wb_high[c] * p->wb_low[c] * p->offset * log2f(10) -
                    slope[c] * mt_log2(p->Dmin[p->film_stock == COLOUR ? c : 0]);
    }
    *(negadoctor_args *)piece->data = (negadoctor_args){
        mt_rgb_from(slope), mt_rgb_from(offset), p->exposure, p->black, p->gamma, p->soft_clip};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const negadoctor_args *args = tile->piece->data;
    MT_RUN(target, tile, negadoctor, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "negadoctor.cl",
    .data_size = sizeof(negadoctor_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
