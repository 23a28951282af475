/* Scale pixels: stretches a picture whose pixels are not square, or that an anamorphic lens
 * squeezed. */
#include "costs.h"
#include "metol/error.h"
#include "metol/filters/projection.h"
#include "metol/iop.h"

#include "params.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const float ratio = ((const params *)block)->pixel_aspect_ratio;
    if (!(ratio > 0) || ratio == 1) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    const float wider = mt_max(ratio, 1), flatter = mt_min(ratio, 1);
    const float width = ceilf((float)piece->in.full_width * wider);
    const float height = ceilf((float)piece->in.full_height / flatter);
    if (!mt_check_size(width, height, error))
        return FALSE;
    piece->interpolator = mt_piece_scaling_interpolator(piece);
    const mt_projection projection = {
        .width = (int)width,
        .height = (int)height,
        .matrix = mt_matrix_diagonal((mt_vector){{1.0 / wider, flatter, 1}}),
    };
    mt_projection_commit(piece, &projection);
    return TRUE;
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
