/* Colourise: one colour in Lab, whose lightness the picture varies. */
#include "metol/iop.h"
#include "metol/profile.h"

#include "colorize.h"
#include "costs.h"
#include "params.h"

/* Version 1 took Adobe RGB's matrix for D65 as if it were for D50, which makes its colours bluer.
 */
static mt_matrix matrix_of(const params *p)
{
    static const mt_matrix adobe_rgb = {{{0.5767309, 0.1855540, 0.1881852},
                                         {0.2973769, 0.6273491, 0.0752741},
                                         {0.0270343, 0.0706872, 0.9911085}}};
    return p->version == ADOBE_RGB ? adobe_rgb : mt_space_to_xyz(MT_PROFILE_LIN_REC709);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_mat3 to_xyz = mt_matrix_to_float(mt_matrix_for_lab(matrix_of(p)));
    const mt_rgb colour = mt_hsl_to_rgb(mt_rgb_of(p->hue, p->saturation, p->lightness / 100));
    *(colorize_args *)piece->data =
        (colorize_args){mt_rgb_to_lab(colour, &to_xyz), p->source_lightness_mix / 100};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const colorize_args *args = tile->piece->data;
    MT_RUN(target, tile, colorize, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorize.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(colorize_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
