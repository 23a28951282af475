/* Colour zones: curves for lightness, chroma and hue, over one of the three. */
#include "metol/iop.h"
#include "metol/spline.h"

#include "colorzones.h"
#include "costs.h"
#include "params.h"

typedef struct {
    colorzones_args args;
    mt_image curves;
} data;

/* The first splines cannot be periodic, so they get a further node past each end. */
static gboolean spline_of(const params *p, int index, mt_spline *spline, GError **error)
{
    const int count = p->curve_num_nodes[index], type = p->curve_type[index];
    const gboolean wraps = p->channel == HUE;
    float padded[MT_CURVE_NODES + 2][2], (*nodes)[2] = padded + 1;
    memcpy(nodes, &p->curve[index * MT_CURVE_SIZE], sizeof(float) * MT_CURVE_SIZE);
    for (int k = 0; k < count; k++)
        nodes[k][1] += (nodes[k][1] - 0.5f) * p->strength / 100;
    if (p->splines_version != MT_SPLINE_FIRST || count < 2)
        return mt_spline_init(spline, nodes[0], count, type,
                              wraps ? MT_SPLINE_PERIODIC : MT_SPLINE_SECOND, error);
    padded[0][0] = nodes[count - 2][0] - 1;
    padded[0][1] = nodes[wraps ? count - 2 : 0][1];
    nodes[count][0] = nodes[1][0] + 1;
    nodes[count][1] = nodes[wraps ? 1 : count - 1][1];
    /* For a curve like its default one, darktable makes no room for them. */
    const gboolean is_cut = count == 2 && type == MT_SPLINE_CATMULL;
    return mt_spline_init(spline, padded[0], is_cut ? 2 : count + 2, type, MT_SPLINE_FIRST, error);
}

/* `strength` can push an end node out of 0..1. Beyond it, darktable's 16-bit table overflows. */
static double value_at(const mt_spline *spline, double x)
{
    const int end = x < spline->x[0] ? 0 : spline->count - 1;
    const double y = spline->y[end];
    const gboolean is_beyond = !spline->is_periodic && (x < spline->x[0] || x > spline->x[end]);
    return is_beyond && (y < 0 || y > 1) ? y - floor(y) : mt_spline_at(spline, x);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const int steps = 2048;
    const params *p = block;
    data *d = piece->data;
    const float most_chroma = p->mode == SMOOTH ? 128 : 128 * (float)G_SQRT2;
    d->args =
        (colorzones_args){{p->channel == LIGHTNESS ? 0.01f : 0,
                           p->channel == CHROMA ? 1 / most_chroma : 0, p->channel == HUE ? 1 : 0},
                          p->channel == HUE && p->mode == SMOOTH ? 1 : 0};
    d->curves = mt_piece_table(piece, (mt_rect){0, 0, steps + 1, 1}, 3);
    for (int c = 0; c < 3; c++) {
        mt_spline spline;
        if (!spline_of(p, c, &spline, error))
            return FALSE;
        for (int i = 0; i <= steps; i++)
            mt_set(d->curves, c, i, 0, (float)value_at(&spline, (double)i / steps));
    }
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curves));
    MT_RUN(target, tile, colorzones, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorzones.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
