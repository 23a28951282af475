/* Channel mixer: mixes of red, green and blue replace hue, saturation or lightness, and then the
 * channels themselves. */
#include "metol/iop.h"

#include "channelmixer.h"
#include "costs.h"
#include "params.h"

typedef struct {
    channelmixer_args args;
    gboolean mixes_hsl;
} data;

static mt_rgb shares_of(const params *p, int output)
{
    return mt_rgb_of(p->red[output], p->green[output], p->blue[output]);
}

static gboolean is_mixed(const params *p, int output)
{
    return p->red[output] != 0 || p->green[output] != 0 || p->blue[output] != 0;
}

/* A grey is mixed from the new channels. */
static mt_mat3 channels_of(const params *p)
{
    if (!is_mixed(p, GREY))
        return (mt_mat3){shares_of(p, RED), shares_of(p, GREEN), shares_of(p, BLUE)};
    const mt_mat3 by_input = {mt_rgb_from(&p->red[RED]), mt_rgb_from(&p->green[RED]),
                              mt_rgb_from(&p->blue[RED])};
    const mt_rgb grey = mt_apply(&by_input, shares_of(p, GREY));
    return (mt_mat3){grey, grey, grey};
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const gboolean is_old = p->algorithm_version == CLIPPING;
    const channelmixer_bounds unit = {0, 1}, none = {-G_MAXFLOAT, G_MAXFLOAT};
    *(data *)piece->data = (data){
        .args.hsl = {shares_of(p, HUE), shares_of(p, SATURATION), shares_of(p, LIGHTNESS)},
        .args.of_red = is_old ? unit : none,
        .args.of_all = is_old ? none : unit,
        .args.channels = channels_of(p),
        .args.most = is_old ? 1 : G_MAXFLOAT,
        .mixes_hsl = is_mixed(p, HUE) || is_mixed(p, SATURATION) || is_mixed(p, LIGHTNESS),
    };
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->mixes_hsl)
        MT_RUN(target, tile, channelmixer_hsl, &d->args, tile->out, tile->out);
    MT_RUN(target, tile, channelmixer_channels, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "channelmixer.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
