/* Aurélien Pierre's first filmic (2018): a logarithm, a spline and a power, in ProPhoto RGB. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/profile.h"
#include "metol/spline.h"

#include "costs.h"
#include "filmic.h"
#include "params.h"

enum {
    STEPS = 4096
};

typedef struct {
    filmic_args args;
    gboolean by_greatest;
    mt_image curves;
} data;

/* ---- The curve. Its x runs over the scene's stops, from 0 at black to 1 at white. ---- */

typedef struct {
    float x, y;
} node;

typedef struct {
    node nodes[4];
    int count;
    float toe, shoulder; /* where its straight part starts and ends */
} outline;

static node node_between(node low, node high, node wanted)
{
    return (node){CLAMP(wanted.x, low.x, high.x), CLAMP(wanted.y, low.y, high.y)};
}

static gboolean is_same(node a, node b)
{
    return a.x == b.x && a.y == b.y;
}

/* A node straight above another makes no spline, so it is left out. */
static void add_inner_node(outline *o, node inner)
{
    if (inner.x > o->nodes[o->count - 1].x && inner.x < 1)
        o->nodes[o->count++] = inner;
}

/* The toe and the shoulder lie on a line through the grey, and `balance` slides both along it. The
 * grey is a node only in the place of one that has met a neighbour. */
static outline outline_of(const params *p)
{
    const float range = p->white_point_source - p->black_point_source;
    const float grey_level =
        CLAMP(p->grey_point_target, p->black_point_target, p->white_point_target);
    const node black = {0, CLAMP(p->black_point_target, 0, p->grey_point_target) / 100};
    const node grey = {fabsf(p->black_point_source) / range,
                       powf(grey_level / 100, 1 / p->output_power)};
    const node white = {1, CLAMP(p->white_point_target, p->grey_point_target, 100) / 100};
    const float latitude = CLAMP(p->latitude_stops, 0.01f, 0.99f * range) / range;
    const float slide = (latitude - 1) * CLAMP(p->balance, -50, 50) / 100 / hypotf(1, p->contrast);
    const float down = slide - latitude * grey.x,
                up = slide + latitude * p->white_point_source / range;
    const node toe = node_between(black, grey, (node){grey.x + down, grey.y + down * p->contrast});
    const node shoulder = node_between(grey, white, (node){grey.x + up, grey.y + up * p->contrast});
    const gboolean has_toe = !is_same(toe, black) && !is_same(toe, grey);
    const gboolean has_shoulder = !is_same(shoulder, grey) && !is_same(shoulder, white);

    outline o = {{black}, 1, .toe = has_toe ? toe.x : 0, .shoulder = has_shoulder ? shoulder.x : 1};
    add_inner_node(&o, has_toe ? toe : grey);
    add_inner_node(&o, has_shoulder ? shoulder : grey);
    o.nodes[o.count++] = white;
    return o;
}

static gboolean spline_of(const outline *o, mt_spline_type type, mt_spline *spline, GError **error)
{
    return mt_spline_init(spline, (const float *)o->nodes, o->count, type, MT_SPLINE_FIRST, error);
}

/* Saturation is a bell around the middle of the straight part. */
static gboolean tabulate(const params *p, mt_image curves, GError **error)
{
    const outline o = outline_of(p);
    const gboolean is_own =
        p->interpolator == MT_SPLINE_CATMULL || p->interpolator == MT_SPLINE_MONOTONE;
    const mt_spline_type type = is_own ? p->interpolator : MT_SPLINE_NATURAL;
    mt_spline first, second;
    if (!spline_of(&o, type, &first, error) ||
        !spline_of(&o, p->interpolator == MEAN_OF_TWO ? MT_SPLINE_MONOTONE : type, &second, error))
        return FALSE;
    const double middle = (o.toe + o.shoulder) / 2,
                 width = p->saturation / 100 * (o.shoulder - o.toe);
    for (int i = 0; i <= STEPS; i++) {
        const double x = (double)i / STEPS;
        const double tone = (mt_spline_at(&first, x) + mt_spline_at(&second, x)) / 2;
        const double saturation = width == 0 ? 0 : exp(-pow((x - middle) / width, 2) / 2);
        mt_set(curves, FILMIC_TONE, i, 0, (float)tone);
        mt_set(curves, FILMIC_SATURATION, i, 0, (float)saturation);
    }
    return TRUE;
}

/* ---- The hooks ---- */

/* From Lab's XYZ to RGB that is saturated about its luminance, and is 1 at middle grey. */
static mt_matrix scene_matrix(const params *p, mt_matrix to_xyz)
{
    const double saturation = p->global_saturation / 100,
                 grey = MAX(p->grey_point_source / 100, 1e-9);
    mt_matrix matrix = mt_matrix_inverse(mt_matrix_for_lab(to_xyz));
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.m[row][column] =
                (saturation * matrix.m[row][column] + (column == 1 ? 1 - saturation : 0)) / grey;
    return matrix;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    if (p->black_point_source >= p->white_point_source)
        return mt_fail(error, MT_ERROR_INPUT, "the black %g is not below the white %g",
                       p->black_point_source, p->white_point_source);
    const mt_matrix to_xyz = mt_space_to_xyz(MT_PROFILE_PROPHOTO_RGB);
    data *d = piece->data;
    *d = (data){
        .args.to_scene = mt_matrix_to_float(scene_matrix(p, to_xyz)),
        .args.to_xyz = mt_matrix_to_float(mt_matrix_for_lab(to_xyz)),
        .args.black = p->black_point_source,
        .args.per_stop = 1 / (p->white_point_source - p->black_point_source),
        .args.power = p->output_power,
        .by_greatest = p->preserve_color,
        .curves = mt_piece_table(piece, (mt_rect){0, 0, STEPS + 1, 1}, 2),
    };
    return tabulate(p, d->curves, error);
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curves));
    if (d->by_greatest)
        MT_RUN(target, tile, filmic_tone_greatest, &d->args, io.out.rect, io);
    else
        MT_RUN(target, tile, filmic_tone_each, &d->args, io.out.rect, io);
    MT_RUN(target, tile, filmic_to_light, &d->args, io.out, io.out);
    MT_RUN(target, tile, filmic_to_lab, &d->args, io.out, io.out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filmic.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
