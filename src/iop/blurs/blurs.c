/* Blurs: a convolution with any shape. Most of a shape's weights are equal along its rows, so those
 * are read from sums of 4, 16 and 64 pixels. */
#include "metol/filters/planes.h"
#include "metol/filters/taps.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "shape.h"

enum {
    RADIX = 4,
    MOST_PLANES = 4
};

#define BRIGHTEST 1e6f /* keeps an infinity from spreading */

/* Plane 0 is a channel of the picture. In each further one, a sample is a sum over the pixels from
 * its own to the right. */
typedef struct {
    int planes;
    int length[MOST_PLANES];
    mt_image sums[MOST_PLANES]; /* the taps that give those planes */
    mt_image taps;              /* and those that give the result */
} data;

/* The Gaussian is a product of one row and one column. */
static void plan_bell(mt_piece *piece, int radius)
{
    data *d = piece->data;
    const int side = 2 * radius + 1;
    g_autofree float *weights = bell_weights(radius);
    g_autofree mt_tap *row = g_new(mt_tap, side), *column = g_new(mt_tap, side);
    for (int i = 0; i < side; i++) {
        row[i] = (mt_tap){.x = i, .weight = weights[i]};
        column[i] = (mt_tap){.x = -radius, .y = i - radius, .plane = 1, .weight = weights[i]};
    }
    *d = (data){.planes = 2,
                .length[1] = side,
                .sums[1] = mt_taps_new(piece, row, side),
                .taps = mt_taps_new(piece, column, side)};
}

static int length_of(int plane)
{
    return 1 << 2 * plane;
}

/* The plane with the longest sum that has only equal weights. */
static int plane_for(const float *weights, int count)
{
    int equal = 1, plane = 0;
    while (equal < MIN(count, length_of(MOST_PLANES - 1)) && weights[equal] == weights[0])
        equal++;
    while (length_of(plane + 1) <= equal)
        plane++;
    return plane;
}

static void plan_shape(mt_piece *piece, const params *p, int radius)
{
    data *d = piece->data;
    const int side = 2 * radius + 1;
    g_autofree float *weights = shape_weights(p, radius);
    g_autoptr(GArray) taps = g_array_new(FALSE, FALSE, sizeof(mt_tap));
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side;) {
            const float *at = &weights[y * side + x];
            const mt_tap tap = {
                .x = x - radius, .y = y - radius, .plane = plane_for(at, side - x), .weight = *at};
            if (tap.weight > 0) {
                g_array_append_val(taps, tap);
                d->planes = MAX(d->planes, tap.plane + 1);
            }
            x += length_of(tap.plane);
        }
    if (taps->len == 0) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return;
    }
    d->taps = mt_taps_new(piece, &g_array_index(taps, mt_tap, 0), (int)taps->len);
    for (int plane = 1; plane < d->planes; plane++) {
        mt_tap parts[RADIX];
        for (int i = 0; i < RADIX; i++)
            parts[i] = (mt_tap){.x = i * length_of(plane - 1), .plane = plane - 1, .weight = 1};
        d->length[plane] = length_of(plane);
        d->sums[plane] = mt_taps_new(piece, parts, RADIX);
    }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const data *d = piece->data;
    const int radius = (int)MAX(lround(p->radius * MIN(piece->in.scale, 1)), 2);
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = radius;
    if (p->type == GAUSSIAN)
        plan_bell(piece, radius);
    else
        plan_shape(piece, p, radius);
    piece->work = 0.25f * (float)d->taps.rect.width;
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image planes = mt_tile_scratch(tile, tile->in.rect, d->planes);
    for (int c = 0; c < 3; c++) {
        mt_limit(tile, target, mt_image_planes(tile->in, c, 1), mt_image_planes(planes, 0, 1),
                 -BRIGHTEST, BRIGHTEST);
        for (int plane = 1; plane < d->planes; plane++) {
            mt_image sums = mt_image_planes(planes, plane, 1);
            sums.rect.width -= d->length[plane] - 1;
            mt_taps_run(tile, target, d->sums[plane], planes, sums);
        }
        mt_taps_run(tile, target, d->taps, planes, mt_image_planes(tile->out, c, 1));
    }
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "blurs.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
