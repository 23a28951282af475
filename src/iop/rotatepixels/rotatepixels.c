/* Rotate pixels: Fujifilm's SuperCCD has its rows on the diagonal, so its picture is stored as a
 * rectangle that stands on a corner. This turns it upright. */
#include "costs.h"
#include "metol/error.h"
#include "metol/filters/projection.h"
#include "metol/iop.h"

#include "params.h"

/* A side is the diagonal of a square, less the interpolator's reach, rounded down to even. */
static int side_across(int square, int reach)
{
    return MAX((int)(G_SQRT2 * square - reach) & ~1, 2);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    if (p->rx == 0 && p->ry == 0) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    piece->interpolator = mt_piece_scaling_interpolator(piece);
    const int reach = mt_warp_reach(piece), corner = MIN(p->ry, piece->in.full_width);
    const double cosine = cos(p->angle * G_PI / 180), sine = sin(p->angle * G_PI / 180);
    const mt_projection projection = {
        .width = side_across(corner, reach),
        .height = side_across(piece->in.full_width - corner, reach),
        .matrix = {{{cosine, -sine, p->rx}, {sine, cosine, p->ry}, {0, 0, 1}}},
    };
    mt_projection_commit(piece, &projection);
    return mt_check_size(projection.width, projection.height, error);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filters/warp.cl",
    .input = MT_INPUT_GREY_OR_RGB,
    .data_size = sizeof(warp_projection),
    .commit_params = commit_params,
    .modify_roi_in = mt_projection_input,
    .trace = mt_projection_trace,
    .process = mt_projection_process,
    .process_cl = mt_projection_process_cl,
    .costs = costs,
};
