/* Exposure: (in - black) / (2^-EV - black). */
#include "metol/iop.h"
#include "metol/pixels.h"

#include "exposure.h"

typedef struct {
    int mode;
    float black, exposure;
    float deflicker_percentile, deflicker_target_level;
    gboolean compensate_exposure_bias, compensate_hilite_pres;
} params;

enum {
    MANUAL,
    DEFLICKER
};

static const mt_choice modes[] = {{"manual", MANUAL}, {"deflicker", DEFLICKER}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), "mode", .choices = modes},
    {MT_FIELD(params, black), "black level correction", .range = {-1, 1}, .slider = {-0.1, 0.1}},
    {MT_FIELD(params, exposure), "exposure", "EV", .range = {-18, 18}, .slider = {-3, 4}},
    {MT_FIELD(params, deflicker_percentile), "percentile", "%", {50}, {0, 100}},
    {MT_FIELD(params, deflicker_target_level), "target level", "EV", {-4}, {-18, 18}, {-6, 0}},
    {MT_FIELD(params, compensate_exposure_bias), "undo the camera's exposure bias",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, compensate_hilite_pres), "undo the camera's highlight preservation",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {0},
};

/* Colour cameras expose middle grey low, to leave room for highlights. */
static gboolean init_params(const mt_photo *photo, gboolean automatic, void *block)
{
    params *p = block;
    if (automatic) {
        const gboolean is_monochrome = !photo->cfa.period && photo->pixels.channels == 1;
        p->exposure = is_monochrome ? 0 : 0.7f;
        p->black = is_monochrome ? 0 : -1.0f / 4096;
        p->compensate_exposure_bias = TRUE;
    }
    return TRUE;
}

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
    return p->exposure - (p->compensate_exposure_bias ? CLAMP(photo->exposure_bias, -5, 5) : 0) +
           (p->compensate_hilite_pres ? photo->highlight_guard : 0);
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

typedef struct {
    float black, exposure, gain;
} params_v2;

typedef struct {
    float black, exposure;
    gboolean deflicker;
    float percentile, target_level;
} params_v3;

/* Version 5 ends before the last field. In version 6 that undoes the camera's bias. */
typedef struct {
    int mode;
    float black, exposure, percentile, target_level;
    int histogram_source;
} params_v4;

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    *(params_v3 *)next = (params_v3){o->black, o->exposure, FALSE, 50, -4};
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    *(params_v4 *)next = (params_v4){o->deflicker ? DEFLICKER : MANUAL, o->black, o->exposure,
                                     o->percentile, o->target_level};
}

/* darktable has never read version 1 into a later one. */
static const mt_legacy_step legacy_params[] = {
    {2, sizeof(params_v2), lift_v2}, {3, sizeof(params_v3), lift_v3},
    {4, sizeof(params_v4)},          {5, offsetof(params_v4, histogram_source)},
    {6, sizeof(params_v4)},          {0},
};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"exposure", "exposure",
     "Brightens or darkens the picture, as a change of exposure would. Set it for the mid-tones, "
     "and leave the highlights to the tone mapper.",
     7, sizeof(params), fields},
    .program = "exposure.cl",
    .data_size = sizeof(exposure_args),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
