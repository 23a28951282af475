/* Dither or posterise. */
#include "metol/device.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "diffusion.h"
#include "params.h"

enum {
    LEAST_FINE_BITS = 8
};

static const struct {
    int bits, planes;
} depths[] = {
    [GREY_1_BIT] = {1, 1},   [GREY_2_BITS] = {2, 1},
    [GREY_4_BITS] = {4, 1},  [GREY_6_BITS] = {6, 1},
    [RGB_1_BIT] = {1, 3},    [RGB_2_BITS] = {2, 3},
    [RGB_4_BITS] = {4, 3},   [RGB_8_BITS] = {8, 3},
    [RGB_16_BITS] = {16, 3}, [AUTOMATIC] = {LEAST_FINE_BITS, 3},
};

typedef struct {
    int method;
    float amplitude;
    mt_image kept; /* for coarse steps */
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    *d = (data){.method = p->dither_type, .amplitude = exp2f(p->random.damping / 10)};
    const gboolean diffuses = d->method != RANDOM && d->method < POSTER;
    if (diffuses && depths[d->method].bits < LEAST_FINE_BITS) {
        d->kept =
            mt_piece_device_table(piece, mt_signal_frame(&piece->in), depths[d->method].planes);
    } else if (diffuses) {
        piece->footprint = MT_FOOTPRINT_LOCAL;
        piece->halo = DITHER_BLOCK - 1;
    }
    piece->surveys = d->kept.data != NULL;
    piece->reads_output_bits = d->method == AUTOMATIC;
    return TRUE;
}

/* Floats have no steps. */
static dither_levels levels_of(const mt_piece *piece)
{
    const data *d = piece->data;
    const int bits =
        d->method == AUTOMATIC || d->method > POSTER ? piece->output_bits : depths[d->method].bits;
    const float steps = (float)(d->method > POSTER ? d->method - POSTER : (1 << bits) - 1);
    return (dither_levels){.steps = steps, .step = 1 / MAX(steps, 1)};
}

static mt_rect whole_blocks(const mt_piece *piece G_GNUC_UNUSED, mt_rect out)
{
    const mt_rect blocks = mt_rect_cells(out, DITHER_BLOCK);
    return (mt_rect){blocks.x * DITHER_BLOCK, blocks.y * DITHER_BLOCK, blocks.width * DITHER_BLOCK,
                     blocks.height * DITHER_BLOCK};
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const dither_levels levels = levels_of(tile->piece);
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, d->kept.layout.planes)};
    if (io.out.layout.planes == 1)
        MT_RUN(target, tile, dither_to_grey, &levels, io.out.rect, io);
    else
        mt_limit(tile, target, io.in, io.out, 0, 1);
    mt_tile_deposit(tile, io.out, d->kept);
}

static void diffuse_kept(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    diffuse_table(tile, target, levels_of(tile->piece), d->kept);
}

MT_DEFINE_HOOKS(gather_hook, gather)
MT_DEFINE_HOOKS(diffuse_hook, diffuse_kept)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    const mt_survey survey = {.process = gather_hook, .process_cl = gather_hook_cl};
    return !d->kept.data || (mt_piece_survey(piece, &survey, NULL, error) &&
                             mt_piece_derive(piece, diffuse_hook, diffuse_hook_cl, error));
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const dither_levels levels = levels_of(tile->piece);
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->kept));
    if (d->method == RANDOM)
        MT_RUN(target, tile, dither_add_noise, &d->amplitude, io.out.rect, io);
    else if (d->method > POSTER)
        MT_RUN(target, tile, dither_posterise, &levels, io.in, io.out);
    else if (d->kept.data)
        MT_RUN(target, tile, dither_show, &levels, io.out.rect, io);
    else if (levels.steps > 0 || tile->is_rehearsal)
        diffuse_blocks(tile, target, levels);
    else
        mt_limit(tile, target, io.in, io.out, 0, 1);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "dither.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = whole_blocks,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
