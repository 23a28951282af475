/* RGB curve: a drawn curve for the working space's channels, together or apart. */
#include "kernels/lab.h"
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "costs.h"
#include "params.h"
#include "rgbcurve.h"

typedef struct {
    mt_norm norm;
    gboolean by_norm;
    mt_image curves;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    params p = *(const params *)block;
    data *d = piece->data;
    for (int i = 0; i < 3 * MT_CURVE_SIZE && p.compensate_middle_grey; i++)
        p.curve_nodes[i] = mt_lab_cube((100 * p.curve_nodes[i] + 16) / 116);
    d->by_norm = p.curve_autoscale == LINKED && p.preserve_colors != MT_NORM_NONE;
    d->norm = mt_norm_new(p.preserve_colors, mt_signal_to_xyz(&piece->in));
    d->curves = mt_response_table(piece, d->by_norm ? 1 : 3);
    for (int c = 0; c < d->curves.layout.planes; c++) {
        mt_spline spline;
        if (!mt_spline_of_field(&spline, p.curve_nodes, p.curve_num_nodes, p.curve_type,
                                p.curve_autoscale == LINKED ? 0 : c, error))
            return FALSE;
        mt_spline_tabulate(d->curves, c, &spline);
    }
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curves));
    if (d->by_norm)
        MT_RUN(target, tile, rgbcurve_by_norm, &d->norm, io.out.rect, io);
    else
        MT_RUN(target, tile, rgbcurve_each, &d->norm, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "rgbcurve.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
