/* Tone curve: a curve drawn over lightness, and applied in Lab, XYZ or ProPhoto RGB. */
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "costs.h"
#include "params.h"
#include "tonecurve.h"

typedef struct {
    tonecurve_args args;
    int space;
    gboolean by_norm;
    mt_image curves;
} data;

/* ---- What a spline means in each space ---- */

static double lightness(const void *spline, double x)
{
    return 100 * mt_spline_at(spline, x);
}

static double light(const void *spline, double x)
{
    const double drawn = lightness(spline, 1.16 * mt_lab_root((float)x) - 0.16);
    return mt_lab_cube((float)(drawn + 16) / 116);
}

static double opponent(const void *spline, double x)
{
    return 256 * mt_spline_at(spline, x) - 128;
}

static double mirrored_opponent(const void *spline, double x)
{
    return opponent(spline, 1 - x);
}

typedef struct {
    const mt_spline *spline;
    mt_tail left, right;
} unbound_curve;

static double unbound_opponent(const void *curve, double x)
{
    const unbound_curve *c = curve;
    if (x > c->right.end)
        return mt_tail_at(&c->right, x);
    return 1 - x > c->left.end ? mt_tail_at(&c->left, 1 - x) : opponent(c->spline, x);
}

static void tabulate(const data *d, const params *p, int plane, const mt_spline *spline)
{
    const double end = spline->x[spline->count - 1];
    const unbound_curve unbound = {spline, mt_tail_fit(mirrored_opponent, spline, 1 - spline->x[0]),
                                   mt_tail_fit(opponent, spline, end)};
    if (plane == 0)
        mt_curve_tabulate(d->curves, 0, d->space >= XYZ ? light : lightness, spline, end);
    else if (p->tonecurve_unbound_ab)
        mt_response_fill(d->curves, plane, unbound_opponent, &unbound);
    else
        mt_response_fill(d->curves, plane, opponent, spline);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    d->space = p->tonecurve_autoscale_ab;
    d->by_norm = d->space == RGB && p->preserve_colors != MT_NORM_NONE;
    d->curves = mt_response_table(piece, d->space == LAB_INDEPENDENT ? 3 : 1);
    for (int c = 0; c < d->curves.layout.planes; c++) {
        mt_spline spline;
        if (!mt_spline_of_field(&spline, p->tonecurve, p->tonecurve_nodes, p->tonecurve_type, c,
                                error))
            return FALSE;
        tabulate(d, p, c, &spline);
    }
    const mt_matrix to_xyz =
        d->space == RGB ? mt_space_to_xyz(MT_PROFILE_PROPHOTO_RGB) : MT_IDENTITY;
    d->args =
        (tonecurve_args){mt_matrix_to_float(mt_matrix_inverse(mt_matrix_for_lab(to_xyz))),
                         mt_matrix_to_float(mt_matrix_for_lab(to_xyz)),
                         mt_norm_new(p->preserve_colors, to_xyz), mt_response(d->curves, 0, 0.01f)};
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curves));
    if (d->space == LAB_INDEPENDENT)
        MT_RUN(target, tile, tonecurve_lab, &d->args, io.out.rect, io);
    else if (d->space == LAB)
        MT_RUN(target, tile, tonecurve_lightness, &d->args, io.out.rect, io);
    else if (d->by_norm)
        MT_RUN(target, tile, tonecurve_by_norm, &d->args, io.out.rect, io);
    else
        MT_RUN(target, tile, tonecurve_each, &d->args, io.out.rect, io);
    if (d->space >= XYZ)
        MT_RUN(target, tile, tonecurve_to_lab, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "tonecurve.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
