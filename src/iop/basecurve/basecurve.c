/* Base curve: a camera's tone curve, applied once or to several exposures that are then fused. */
#include "metol/iop.h"
#include "metol/legacy.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "fusion.h"

/* Only the first of the three curves is used. */
typedef struct {
    float basecurve[3 * MT_CURVE_SIZE];
    int basecurve_nodes[3], basecurve_type[3];
    int exposure_fusion;
    float exposure_stops, exposure_bias;
    int preserve_colors;
} params;

static const mt_choice fusions[] = {{"none", 0}, {"two_exposures", 1}, {"three_exposures", 2}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, basecurve), "curve", .initial = {0, 0, 1, 1}, MT_CURVES_FIELD},
    {MT_FIELD(params, basecurve_nodes), "nodes", NULL, {2}, {0, MT_CURVE_NODES}},
    {MT_FIELD(params, basecurve_type), "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE}},
    {MT_FIELD(params, exposure_fusion), "fusion", .choices = fusions},
    {MT_FIELD(params, exposure_stops), "exposure shift", "EV", {1}, {0, 4}},
    {MT_FIELD(params, exposure_bias), "exposure bias", NULL, {1}, {-1, 1}},
    {MT_FIELD(params, preserve_colors), "preserve colours", .initial = {MT_NORM_LUMINANCE},
     .choices = mt_norm_choices},
    {0},
};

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

typedef struct {
    float x[6], y[6];
    int preset;
} params_v1;

enum {
    V2_SIZE = offsetof(params, exposure_fusion),
    V4_SIZE = offsetof(params, exposure_bias),
    V5_SIZE = offsetof(params, preserve_colors),
};

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    params p = {.basecurve_nodes = {6}, .basecurve_type = {MT_SPLINE_NATURAL}};
    for (int k = 0; k < 6; k++) {
        p.basecurve[2 * k] = o->x[k];
        p.basecurve[2 * k + 1] = o->y[k];
    }
    memcpy(next, &p, V2_SIZE);
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {0};
    memcpy(&p, old, V4_SIZE);
    if (!p.exposure_fusion && p.exposure_stops == 0)
        p.exposure_stops = 1;
    memcpy(next, &p, V4_SIZE);
}

MT_DEFINE_APPENDING(lift_v4, params, V4_SIZE, V5_SIZE, .exposure_bias = 1)

static const mt_legacy_step legacy_params[] = {
    {1, sizeof(params_v1), lift_v1}, {2, V2_SIZE}, {3, V4_SIZE, lift_v3},
    {4, V4_SIZE, lift_v4},           {5, V5_SIZE}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"basecurve", "base curve",
     "Gives the tones of a camera's JPEG, and can fuse exposures to open the shadows. It is the "
     "tone mapper of older edits.",
     6, sizeof(params), fields},
    .program = "basecurve.cl",
    .data_size = sizeof(data),
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .analyse = fusion_analyse,
    .process = process,
    .process_cl = process_cl,
};
