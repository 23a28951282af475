/* RGB primaries: a channel mixer, set by moving the working space's primaries and white. */
#include "metol/iop.h"
#include "metol/profile.h"

#include "costs.h"
#include "params.h"
#include "primaries.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_matrix to_xyz = mt_signal_to_xyz(&piece->in);
    const mt_primaries work = mt_matrix_clipped_primaries(to_xyz);
    mt_primaries moved =
        mt_primaries_moved(work, (mt_vector){{p->red_purity, p->green_purity, p->blue_purity}},
                           (mt_vector){{p->red_hue, p->green_hue, p->blue_hue}});
    moved.white = mt_primary_moved(work, 0, p->achromatic_tint_purity, p->achromatic_tint_hue);
    *(mt_mat3 *)piece->data = mt_matrix_to_float(
        mt_matrix_product(mt_matrix_inverse(to_xyz), mt_primaries_to_xyz(moved)));
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const mt_mat3 *matrix = tile->piece->data;
    MT_RUN(target, tile, primaries, matrix, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "primaries.cl",
    .data_size = sizeof(mt_mat3),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
