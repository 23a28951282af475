/* White balance. With the preset d65_late it shares the work: this module applies the camera's
 * balance, which highlights and demosaicing need; the input profile turns that into the balance
 * for D65, which the camera's matrix needs; and colour calibration adapts from there. */
#include "metol/error.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "temperature.h"

/* Where darktable cannot read a camera's balance, it takes the one for D65 as shot. */
static gboolean is_daylight(const mt_photo *photo, const float gains[3])
{
    for (int c = 0; c < 3; c++)
        if (fabsf(gains[c] - photo->daylight[c]) > 1e-4f)
            return FALSE;
    return TRUE;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    const mt_photo *photo = piece->photo;
    const float gains[4] = {p->red, p->green, p->blue, photo->fourth.exists ? p->various : 1};
    if (!piece->in.cfa.period && piece->in.planes != 3)
        piece->footprint = MT_FOOTPRINT_NONE;
    for (int c = 0; c < 4; c++)
        if (!(gains[c] >= 0 && gains[c] <= 100))
            return mt_fail(error, MT_ERROR_INPUT, "%s is %g, which is no white balance",
                           description.info.params[c].name, gains[c]);
    for (int c = 0; c < 3; c++) {
        piece->out.white[c] *= gains[c];
        piece->out.balance[c] *= gains[c];
        if (p->preset == D65_LATE && !is_daylight(photo, gains))
            piece->out.late_balance[c] = photo->daylight[c] / photo->as_shot[c];
    }
    temperature_args *args = piece->data;
    *args = (temperature_args){.gains = mt_rgb_from(gains), .cfa = piece->in.cfa};
    for (int site = 0; site < 4; site++)
        args->by_site[site] = gains[mt_site_colour(piece, site)];
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const temperature_args *args = tile->piece->data;
    const mt_io io = mt_tile_io(tile, MT_NO_IMAGE);
    if (args->cfa.period == 2)
        MT_RUN(target, tile, temperature_sites, args, io.out.rect, io);
    else if (args->cfa.period)
        MT_RUN(target, tile, temperature_mosaic, args, io.out.rect, io);
    else
        MT_RUN(target, tile, temperature_rgb, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "temperature.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(temperature_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
