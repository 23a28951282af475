/* Tone curve: a curve drawn over lightness, and applied in Lab, XYZ or ProPhoto RGB. */
#include "metol/iop.h"
#include "metol/norm.h"
#include "metol/profile.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "tonecurve.h"

typedef struct {
    float tonecurve[3 * MT_CURVE_SIZE];
    int tonecurve_nodes[3], tonecurve_type[3];
    int tonecurve_autoscale_ab, tonecurve_preset;
    gboolean tonecurve_unbound_ab;
    int preserve_colors;
} params;

enum {
    LAB_INDEPENDENT,
    LAB,
    XYZ,
    RGB
};

static const mt_choice spaces[] = {
    {"rgb", RGB}, {"xyz", XYZ}, {"lab", LAB}, {"lab_independent", LAB_INDEPENDENT}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, tonecurve), "curves of L, a and b", MT_CURVES_FIELD},
    {MT_FIELD(params, tonecurve_nodes), "nodes", NULL, {2, 3, 3}, {0, MT_CURVE_NODES}},
    {MT_FIELD(params, tonecurve_type), "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE}},
    {MT_FIELD(params, tonecurve_autoscale_ab), "colour space", .initial = {RGB}, .choices = spaces},
    {MT_FIELD(params, tonecurve_preset), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, tonecurve_unbound_ab), "continue the curves of a and b", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, preserve_colors), "preserve colours", .initial = {MT_NORM_AVERAGE},
     .choices = mt_norm_choices},
    {0},
};

typedef struct {
    tonecurve_args args;
    int space;
    gboolean by_norm;
    mt_image curves;
} data;

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    static const float diagonals[3][MT_CURVE_SIZE] = {
        {0, 0, 1, 1}, {0, 0, 0.5f, 0.5f, 1, 1}, {0, 0, 0.5f, 0.5f, 1, 1}};
    memcpy(((params *)block)->tonecurve, diagonals, sizeof diagonals);
    return TRUE;
}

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

typedef struct {
    float x[6], y[6];
    int preset;
} params_v1;

enum {
    V3_SIZE = offsetof(params, tonecurve_unbound_ab)
};

static void lift_v1(const mt_photo *photo, const void *old, void *next)
{
    const params_v1 *o = old;
    params p = {.tonecurve_nodes = {6, 3, 3},
                .tonecurve_type = {MT_SPLINE_NATURAL, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE},
                .tonecurve_autoscale_ab = LAB};
    init_params(photo, FALSE, &p);
    for (int k = 0; k < 6; k++) {
        p.tonecurve[2 * k] = o->x[k];
        p.tonecurve[2 * k + 1] = o->y[k];
    }
    memcpy(next, &p, V3_SIZE);
}

static const mt_legacy_step legacy_params[] = {{1, sizeof(params_v1), lift_v1},
                                               {2, V3_SIZE},
                                               {3, V3_SIZE},
                                               {4, offsetof(params, preserve_colors)},
                                               {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"tonecurve", "tone curve",
     "Bends the tones of the finished picture with a drawn curve. It follows the tone mapper; "
     "before it, use RGB curve.",
     5, sizeof(params), fields},
    .program = "tonecurve.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
