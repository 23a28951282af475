/* Colour look-up table: a thin-plate spline in Lab that takes each source to its target, as in
 * Anjyo, Lewis and Pighin's course on scattered data interpolation (2014). */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/linear.h"

#include "colorchecker.h"
#include "costs.h"
#include "params.h"

enum {
    AFFINE_TERMS = 4, /* 1, L, a and b */
    MOST_UNKNOWNS = MOST_PATCHES + AFFINE_TERMS,
    RUN = 256, /* pixels */
};

typedef struct {
    colorchecker_args args;
    mt_image patches;
} data;

/* ---- Fitting ---- */

typedef struct {
    double of[AFFINE_TERMS];
} affine;

static mt_rgb source_of(const params *p, int patch)
{
    return mt_rgb_of(p->source_L[patch], p->source_a[patch], p->source_b[patch]);
}

static mt_rgb target_of(const params *p, int patch)
{
    return mt_rgb_of(p->target_L[patch], p->target_a[patch], p->target_b[patch]);
}

static double affine_at(affine f, mt_rgb colour)
{
    return f.of[0] + f.of[1] * colour.r + f.of[2] * colour.g + f.of[3] * colour.b;
}

/* Each of the first four patches fixes one more term of a channel: its gain, its offset, the
 * share of the two other channels, and the difference between those. */
static affine term_of(int channel, int term)
{
    const int own = 1 + channel, next = 1 + (channel + 1) % 3, last = 1 + (channel + 2) % 3;
    affine f = {0};
    f.of[term == 0 ? own : term == 1 ? 0 : next] = 1;
    f.of[last] = term == 2 ? 1 : term == 3 ? -1 : 0;
    return f;
}

/* The spline meets every target, and its weights are orthogonal to the affine terms. With up to
 * four patches, that makes them 0. False if the sources do not determine it. */
static gboolean fit_channel(const params *p, int channel, mt_image patches, affine *fitted)
{
    const int count = p->num_patches, terms = MIN(count, AFFINE_TERMS), size = count + terms;
    double matrix[MOST_UNKNOWNS * MOST_UNKNOWNS] = {0}, unknowns[MOST_UNKNOWNS] = {0};
    for (int i = 0; i < count; i++) {
        for (int k = 0; k < count; k++)
            matrix[i * size + k] = colorchecker_basis(source_of(p, i), source_of(p, k));
        for (int k = 0; k < terms; k++)
            matrix[i * size + count + k] = matrix[(count + k) * size + i] =
                affine_at(term_of(channel, k), source_of(p, i));
        unknowns[i] = mt_channel(target_of(p, i), channel);
    }
    if (!mt_solve(size, matrix, unknowns))
        return FALSE;
    for (int i = 0; i < count; i++)
        mt_set(patches, channel, i, COLORCHECKER_WEIGHTS, (float)unknowns[i]);
    *fitted = (affine){0};
    for (int k = 0; k < terms; k++)
        for (int i = 0; i < AFFINE_TERMS; i++)
            fitted->of[i] += unknowns[count + k] * term_of(channel, k).of[i];
    return TRUE;
}

static mt_rgb gains_of(affine f)
{
    return mt_rgb_of((float)f.of[1], (float)f.of[2], (float)f.of[3]);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    data *d = piece->data;
    if (p->num_patches == 0) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    d->patches = mt_piece_table(piece, (mt_rect){0, 0, p->num_patches, 2}, 3);
    for (int i = 0; i < p->num_patches; i++) {
        if (!isfinite(mt_length(source_of(p, i)) + mt_length(target_of(p, i))))
            return mt_fail(error, MT_ERROR_INPUT, "patch %d is no colour", i + 1);
        mt_rgb_set(d->patches, i, COLORCHECKER_SOURCES, source_of(p, i));
    }
    /* From the first channel that cannot be fitted, they stay as they are. */
    affine f[3] = {term_of(0, 0), term_of(1, 0), term_of(2, 0)};
    for (int c = 0; c < 3; c++)
        if (!fit_channel(p, c, d->patches, &f[c]))
            break;
    d->args = (colorchecker_args){
        .gains = {gains_of(f[0]), gains_of(f[1]), gains_of(f[2])},
        .offset = {(float)f[0].of[0], (float)f[1].of[0], (float)f[2].of[0]},
        .count = p->num_patches,
    };
    return TRUE;
}

/* ---- Applying it ---- */

/* What colorchecker() does, with the loop over pixels innermost so that it vectorises. */
static void run_on_cpu(mt_image picture, const data *d, mt_rect part)
{
    float kept[3 * RUN];
    const mt_image in = {kept, {part.x, part.y, RUN, RUN, 3}, part};
    const mt_image out = mt_image_crop(picture, part);
    const colorchecker_args args = d->args;
    MT_FOR_EACH_PIXEL (part, x, y) {
        const mt_rgb colour = mt_rgb_at(out, x, y);
        mt_rgb_set(in, x, y, colour);
        mt_rgb_set(out, x, y, colorchecker_affine(colour, &args));
    }
    for (int i = 0; i < args.count; i++) {
        const colorchecker_patch patch = colorchecker_patch_at(d->patches, i);
        MT_FOR_EACH_PIXEL (part, x, y)
            mt_rgb_set(out, x, y,
                       colorchecker_add(mt_rgb_at(out, x, y), mt_rgb_at(in, x, y), patch));
    }
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    if (target == MT_ON_DEVICE) {
        MT_RUN(MT_ON_DEVICE, tile, colorchecker, &d->args, area,
               mt_tile_io(tile, mt_tile_table(tile, d->patches)));
        return;
    }
    MT_FOR_EACH_ROW (area, y)
        for (int x = 0; x < area.width; x += RUN)
            run_on_cpu(tile->out, d, (mt_rect){area.x + x, y, MIN(area.width - x, RUN), 1});
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorchecker.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
