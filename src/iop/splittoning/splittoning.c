/* Split toning: one colour for the shadows, and another for the highlights. */
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "splittoning.h"

static mt_rgb tint_of(float hue, float saturation)
{
    return mt_hexagon_colour(hue, -saturation, 2 * saturation);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const float half_gap = p->compress / 220;
    *(splittoning_args *)piece->data = (splittoning_args){
        .shadows = tint_of(p->shadow_hue, p->shadow_saturation),
        .highlights = tint_of(p->highlight_hue, p->highlight_saturation),
        .shadows_end = p->balance - half_gap,
        .highlights_start = p->balance + half_gap,
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const splittoning_args *args = tile->piece->data;
    MT_RUN(target, tile, splittoning, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "splittoning.cl",
    .data_size = sizeof(splittoning_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
