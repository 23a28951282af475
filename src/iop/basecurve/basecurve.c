/* Base curve: a camera's tone curve, applied once or to several exposures that are then fused. */
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "costs.h"
#include "fusion.h"
#include "params.h"

typedef struct {
    mt_spline spline;
    mt_tail tail;
} curve;

/* Unlike the other curves, it stays level from its last node up to 1. */
static double curve_at(const void *block, double x)
{
    const curve *c = block;
    return x < 1 ? mt_spline_at(&c->spline, x) : fmin(mt_tail_at(&c->tail, x), MT_RESPONSE_MOST);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    curve c;
    if (!mt_spline_of_field(&c.spline, p->basecurve, p->basecurve_nodes, p->basecurve_type, 0,
                            error))
        return FALSE;
    c.tail = mt_tail_fit(mt_spline_function, &c.spline, c.spline.x[c.spline.count - 1]);
    d->curve = mt_response_table(piece, 1);
    mt_response_fill(d->curve, 0, curve_at, &c);

    /* In the legacy order it precedes the input profile, and darktable then weighs as for sRGB. */
    d->norm = mt_norm_new(p->preserve_colors, piece->in.profile ? mt_signal_to_xyz(&piece->in)
                                                                : mt_space_to_xyz(MT_PROFILE_SRGB));
    d->by_norm = p->preserve_colors != MT_NORM_NONE;
    d->count = p->exposure_fusion + 1;
    const float first = (float)p->exposure_fusion * (p->exposure_bias - 1) / 2;
    for (int i = 0; i < d->count; i++)
        d->exposures[i] = exp2f(p->exposure_stops * (first + (float)i));
    piece->surveys = d->count > 1;
    if (d->count > 1)
        fusion_commit(piece);
    return TRUE;
}

void apply_curve(mt_tile *tile, mt_target target, float exposure, mt_image out)
{
    const data *d = tile->piece->data;
    const basecurve_args args = {d->norm, exposure};
    const mt_io io = {tile->in, out, mt_tile_table(tile, d->curve)};
    if (d->by_norm)
        MT_RUN(target, tile, basecurve_by_norm, &args, out.rect, io);
    else
        MT_RUN(target, tile, basecurve_each, &args, out.rect, io);
}

static void run(mt_tile *tile, mt_target target)
{
    if (((const data *)tile->piece->data)->count > 1)
        fusion_run(tile, target);
    else
        apply_curve(tile, target, 1, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "basecurve.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = fusion_analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
