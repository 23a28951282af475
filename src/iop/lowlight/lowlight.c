/* Low-light vision: a mix of the picture with what the eye's rods would see of it. */
#include "metol/colour.h"
#include "metol/iop.h"
#include "metol/spline.h"

#include "costs.h"
#include "lowlight.h"
#include "params.h"

enum {
    STEPS = 1024
};

typedef struct {
    lowlight_args args;
    mt_image curve;
} data;

/* A further node past each end, as high as that end, shapes the tangents there. */
static gboolean spline_of(const params *p, mt_spline *spline, GError **error)
{
    float nodes[NODES + 2][2] = {
        [0] = {p->transition_x[NODES - 2] - 1, p->transition_y[0]},
        [NODES + 1] = {p->transition_x[1] + 1, p->transition_y[NODES - 1]},
    };
    for (int k = 0; k < NODES; k++) {
        nodes[k + 1][0] = p->transition_x[k];
        nodes[k + 1][1] = p->transition_y[k];
    }
    return mt_spline_init(spline, (const float *)nodes, NODES + 2, MT_SPLINE_CATMULL,
                          MT_SPLINE_FIRST, error);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    mt_spline spline;
    if (!spline_of(p, &spline, error))
        return FALSE;
    data *d = piece->data;
    d->curve = mt_piece_table(piece, (mt_rect){0, 0, STEPS + 1, 1}, 1);
    for (int i = 0; i <= STEPS; i++)
        mt_set(d->curve, 0, i, 0, (float)mt_spline_at(&spline, (double)i / STEPS));
    d->args.from_lab = mt_matrix_to_float(mt_matrix_diagonal(MT_D50_XYZ));
    d->args.to_lab = mt_matrix_to_float(mt_matrix_for_lab(MT_IDENTITY));
    d->args.night_white = mt_lab_to_rgb(mt_rgb_of(100, 0, -p->blueness), &d->args.from_lab);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curve));
    MT_RUN(target, tile, lowlight, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "lowlight.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
