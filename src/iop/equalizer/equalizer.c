/* The old equaliser. */
#include "metol/filters/planes.h"
#include "metol/iop.h"
#include "metol/spline.h"

#include "costs.h"
#include "equalizer.h"
#include "params.h"

enum {
    BANDS = 6,      /* that the curves span; the coarsest is what the transform leaves */
    MOST_LEVELS = 8 /* in an enlarged picture */
};

#define BRIGHTEST 1e4f /* keeps an infinity from spreading */

typedef struct {
    int levels;
    float luma[MOST_LEVELS], chroma[MOST_LEVELS]; /* the gains */
} data;

static gboolean read_curve(mt_spline *spline, const params *p, int curve, GError **error)
{
    float nodes[2 * NODES];
    for (int i = 0; i < NODES; i++) {
        nodes[2 * i] = p->equalizer_x[curve * NODES + i];
        nodes[2 * i + 1] = p->equalizer_y[curve * NODES + i];
    }
    return mt_spline_init(spline, nodes, NODES, MT_SPLINE_CATMULL, MT_SPLINE_FIRST, error);
}

static float gain_at(const mt_spline *curve, double place)
{
    return 2 * mt_clamp((float)mt_spline_at(curve, CLAMP(place, 0, 1)), 0, 1);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    data *d = piece->data;
    mt_spline luma, chroma;
    if (!read_curve(&luma, block, 0, error) || !read_curve(&chroma, block, 1, error))
        return FALSE;
    const int side = MIN(piece->in.width, piece->in.height);
    const double finest = 1 - log2(piece->in.scale); /* the band of the first level */
    const double coarsest = fmin(finest + g_bit_storage((gulong)(side / piece->in.scale)), BANDS);
    d->levels = mt_iclamp(mt_imin((int)(BANDS + 1.5 - finest), (int)g_bit_storage(side)) - 1, 0,
                          MOST_LEVELS);
    for (int level = 0; level < d->levels; level++) {
        const double place = 1 - (finest + (coarsest - finest) * level / d->levels) / BANDS;
        d->luma[level] = gain_at(&luma, place);
        d->chroma[level] = gain_at(&chroma, place);
    }
    piece->footprint = d->levels ? MT_FOOTPRINT_LOCAL : MT_FOOTPRINT_NONE;
    piece->halo = 4 << d->levels;
    return TRUE;
}

/* It starts on a sample of every level. */
static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    const mt_rect in = mt_halo_within_picture(piece, out);
    const int left = in.x % (1 << d->levels), top = in.y % (1 << d->levels);
    return (mt_rect){in.x - left, in.y - top, in.width + left, in.height + top};
}

/* Each step of a level; the way back takes them in reverse. */
static const struct {
    gboolean is_down;
    int parity;
    float gain;
} steps[] = {{FALSE, 1, -1}, {FALSE, 0, 0.5f}, {TRUE, 1, -1}, {TRUE, 0, 0.5f}};

MT_INLINE void lift(mt_tile *tile, mt_target target, int level, int step, float sign, mt_io io)
{
    const int parity = steps[step].parity;
    const equalizer_args args = {.level = level, .parity = parity, .gain = sign * steps[step].gain};
    const mt_rect pixels = io.out.rect, samples = io.aux.rect;
    if (steps[step].is_down)
        MT_RUN(target, tile, equalizer_lift_down, &args,
               (mt_rect){pixels.x, samples.y / 2, pixels.width, (samples.height + 1 - parity) / 2},
               io);
    else
        MT_RUN(target, tile, equalizer_lift_across, &args,
               (mt_rect){samples.x / 2, pixels.y, (samples.width + 1 - parity) / 2, pixels.height},
               io);
}

MT_INLINE mt_image decompose(mt_tile *tile, mt_target target, int level, mt_image picture)
{
    const mt_signal *in = &tile->piece->in;
    const equalizer_args args = {
        .level = level, .columns = in->width >> level, .rows = in->height >> level};
    const mt_io io = {.out = picture,
                      .aux = mt_tile_scratch(tile, mt_rect_reduce(picture.rect, level), 2)};
    MT_RUN(target, tile, equalizer_weigh, &args, io.aux.rect, (mt_io){picture, io.aux});
    for (gsize step = 0; step < G_N_ELEMENTS(steps); step++)
        lift(tile, target, level, (int)step, 1, io);
    return io.aux;
}

MT_INLINE void scale(mt_tile *tile, mt_target target, int level, mt_image picture)
{
    const data *d = tile->piece->data;
    const equalizer_gains gains = {
        .level = level, .luma = d->luma[level], .chroma = d->chroma[level]};
    MT_RUN(target, tile, equalizer_scale, &gains, mt_rect_reduce(picture.rect, level),
           (mt_io){.out = picture});
}

MT_INLINE void recompose(mt_tile *tile, mt_target target, int level, mt_image picture,
                         mt_image shares)
{
    for (int step = G_N_ELEMENTS(steps) - 1; step >= 0; step--)
        lift(tile, target, level, step, -1, (mt_io){.out = picture, .aux = shares});
}

/* The first levels are most of the work, and vectorise where their numbers are constants. */
#define AT_LEVEL(function, level, ...)                       \
    ((level) == 0   ? function(tile, target, 0, __VA_ARGS__) \
     : (level) == 1 ? function(tile, target, 1, __VA_ARGS__) \
                    : function(tile, target, level, __VA_ARGS__))

/* A margin of zeros lets the samples at the ends read both their sides. */
static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const int margin = 1 << (d->levels - 1);
    const mt_image padded = mt_tile_scratch(tile, mt_rect_grow(tile->in.rect, margin, margin), 3);
    const mt_image picture = mt_image_crop(padded, tile->in.rect);
    mt_fill_around(tile, target, padded, picture.rect, 0);
    mt_limit(tile, target, tile->in, picture, -BRIGHTEST, BRIGHTEST);

    mt_image shares[MOST_LEVELS];
    for (int level = 0; level < d->levels; level++)
        shares[level] = AT_LEVEL(decompose, level, picture);
    for (int level = 0; level < d->levels; level++)
        AT_LEVEL(scale, level, picture);
    for (int level = d->levels - 1; level >= 0; level--)
        AT_LEVEL(recompose, level, picture, shares[level]);
    mt_copy(tile, target, picture, tile->out, 1);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "equalizer.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
