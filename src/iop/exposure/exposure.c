/* Exposure: (in - black) / (2^-EV - black). */
#include "metol/iop.h"
#include "metol/pixels.h"

#include "costs.h"
#include "exposure.h"
#include "params.h"

/* How far a percentile of the sensor's counts lies below saturation, in EV. */
static double percentile_level(const mt_photo *photo, double percentile)
{
    g_autofree guint32 *histogram = g_new0(guint32, G_MAXUINT16 + 1);
    const mt_rect area = photo->usable;
    MT_FOR_EACH_ROW (area, y) {
        const guint16 *row = mt_pixels_at(&photo->pixels, area.x, y);
        for (int i = 0; i < area.width; i++)
            histogram[row[i]]++;
    }
    const double wanted = percentile / 100 * area.width * area.height;
    int count = 0;
    for (double seen = histogram[0]; seen < wanted && count < G_MAXUINT16;)
        seen += histogram[++count];
    const double black =
        round((photo->black[0] + photo->black[1] + photo->black[2] + photo->black[3]) / 4.0);
    return log2(MAX(count - black, 1) / MAX(photo->white - black, 1));
}

static double total_ev(const params *p, const mt_photo *photo)
{
    if (p->mode == DEFLICKER && photo->cfa.period && photo->pixels.type == MT_SAMPLE_U16)
        return p->deflicker_target_level - percentile_level(photo, p->deflicker_percentile);
    return p->exposure + camera_ev(p, photo);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const float gain = (float)(1 / (exp2(-total_ev(p, piece->photo)) - p->black));
    *(exposure_args *)piece->data = (exposure_args){p->black, gain};
    for (int c = 0; c < 3; c++)
        piece->out.white[c] *= gain;
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const exposure_args *args = tile->piece->data;
    MT_RUN(target, tile, exposure, args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "exposure.cl",
    .data_size = sizeof(exposure_args),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
