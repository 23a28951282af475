/* Shadows and highlights, told apart by a Gaussian or bilateral blur of lightness. */
#include "metol/filters/bilateral.h"
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "shadhi.h"

/* `flags` has a bit for each thing that is not clamped. */
enum {
    FREE_SHADOWS = 1 << 0, /* three bits: L*, a* and b* */
    FREE_HIGHLIGHTS = 1 << 3,
    FREE_GAUSSIAN = 1 << 6,
    FREE_BILATERAL = 1 << 7,
};

typedef struct {
    gboolean is_bilateral;
    mt_bilateral bilateral;
    mt_blur blur;
    float low, high; /* of what the Gaussian blurs */
    float white;
    shadhi_args overlays[2]; /* their opacity is up to 4, for as many passes */
} data;

/* `free_bits` start at this overlay's own. Both enter by the highlights' rule. */
static shadhi_args overlay_of(const params *p, float percent, int free_bits, gboolean is_layer_free)
{
    const float all = G_MAXFLOAT;
    const gboolean enters_freely = p->flags & FREE_HIGHLIGHTS;
    const mt_rgb high = {free_bits & 1 ? all : 1, free_bits & 2 ? all : 128,
                         free_bits & 4 ? all : 128};
    return (shadhi_args){.opacity = mt_square(percent / 50),
                         .least = p->low_approximation,
                         enters_freely ? -all : 0,
                         enters_freely ? all : 1,
                         is_layer_free ? -all : 0,
                         is_layer_free ? all : 1,
                         {free_bits & 1 ? -all : 0, -high.g, -high.b},
                         high};
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->is_bilateral = p->shadhi_algo != GAUSSIAN;
    /* Old edits may hold any number there. darktable then takes the bilateral filter, and clamps.
     */
    const gboolean is_free = p->flags & (p->shadhi_algo == BILATERAL  ? FREE_BILATERAL
                                         : p->shadhi_algo == GAUSSIAN ? FREE_GAUSSIAN
                                                                      : 0);
    const float compress = MIN(p->compress / 100, 0.99f), slope = 1 / (1 - compress);
    shadhi_args *lights = &d->overlays[0], *darks = &d->overlays[1];
    *lights = overlay_of(p, p->highlights, p->flags / FREE_HIGHLIGHTS, is_free);
    lights->mask_gain = -slope;
    lights->mask_offset = 1;
    lights->direction = p->highlights > 0 ? -1 : 1;
    lights->saturating = 0.5f - lights->direction * (p->highlights_ccorrect / 100 - 0.5f);
    *darks = overlay_of(p, p->shadows, p->flags / FREE_SHADOWS, is_free);
    darks->mask_gain = slope;
    darks->mask_offset = -compress * slope;
    darks->direction = p->shadows < 0 ? -1 : 1;
    darks->saturating = 0.5f + darks->direction * (p->shadows_ccorrect / 100 - 0.5f);
    d->white = 1 - p->whitepoint / 100;
    d->low = is_free ? -1e3f : 0;
    d->high = is_free ? 1e3f : 100;

    const float sigma = MAX(p->radius, 0.1f) * (float)piece->in.scale;
    if (d->is_bilateral) {
        d->bilateral = mt_bilateral_commit(piece, sigma, 100, -1);
    } else {
        d->blur = p->order ? mt_blur_derivative(piece, sigma, p->order) : mt_blur_deriche(sigma);
        d->blur.least = mt_grey(d->low);
        d->blur.most = mt_grey(d->high);
        mt_blur_commit(&d->blur, piece);
    }
    return TRUE;
}

static mt_image limited_lightness(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image lightness = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1);
    mt_limit(tile, target, tile->in, lightness, d->low, d->high);
    return lightness;
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->is_bilateral)
        mt_bilateral_gather(tile, target, &d->bilateral, mt_tile_picture(tile));
    else
        mt_blur_gather(tile, target, &d->blur, limited_lightness(tile, target));
}

MT_DEFINE_HOOKS(gather_hook, gather)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return d->is_bilateral
               ? mt_bilateral_analyse(piece, &d->bilateral, gather_hook, gather_hook_cl, error)
               : mt_blur_analyse(piece, &d->blur, gather_hook, gather_hook_cl, error);
}

static void adjust(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect;
    const mt_io io = mt_tile_io(tile, mt_tile_scratch(tile, area, 1));
    if (d->is_bilateral)
        mt_bilateral_run(tile, target, &d->bilateral, mt_tile_picture(tile), io.aux);
    else
        mt_blur_run(tile, target, &d->blur, limited_lightness(tile, target), io.aux);
    MT_RUN(target, tile, shadhi_begin, &d->white, area, io);
    for (gsize i = 0; i < G_N_ELEMENTS(d->overlays); i++)
        for (int pass = 0; (float)pass < d->overlays[i].opacity; pass++) {
            shadhi_args args = d->overlays[i];
            args.opacity = MIN(args.opacity - (float)pass, 1);
            MT_RUN(target, tile, shadhi_overlay, &args, area, io);
        }
    mt_copy(tile, target, tile->out, mt_image_planes(tile->out, 0, 1), 100);
}

MT_DEFINE_HOOKS(process, adjust)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "shadhi.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
