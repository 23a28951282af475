#include "metol/legacy.h"
#include "metol/photo.h"

#include "params.h"

typedef demosaic_params params;

static const mt_choice methods[] = {
    {"rcd", RCD},
    {"ppg", PPG},
    {"amaze", AMAZE},
    {"vng4", VNG4},
    {"lmmse", LMMSE},
    {"rcd_dual", DUAL | RCD},
    {"amaze_dual", DUAL | AMAZE},
    {"passthrough_monochrome", MONOCHROME},
    {"passthrough_color", PHOTOSITES},
    {"markesteijn", MARKESTEIJN},
    {"markesteijn_3", MARKESTEIJN_3},
    {"vng", VNG},
    {"markest3_dual", DUAL | MARKESTEIJN_3},
    {"passthr_monox", XTRANS_MONOCHROME},
    {"passthr_colorx", XTRANS_PHOTOSITES},
    {"fdc", FREQUENCY_DOMAIN, .missing = TRUE},
    {"mono", NO_MOSAIC},
    {0},
};

static const mt_choice green_matching[] = {
    {"no", 0},
    {"local", MATCH_LOCALLY},
    {"full", MATCH_MEANS},
    {"both", MATCH_LOCALLY | MATCH_MEANS},
    {0},
};

static const mt_choice refinements[] = {{"basic", 0},  {"median", 1},       {"medians", 2},
                                        {"refine", 3}, {"refine_twice", 4}, {0}};

const mt_param demosaic_fields[] = {
    {MT_FIELD(params, green_eq), "match greens", .choices = green_matching},
    {MT_FIELD(params, median_thrs), "edge threshold of PPG", .range = {0, 1}},
    {MT_FIELD(params, color_smoothing), "colour smoothing", "passes", .range = {0, 5}},
    {MT_FIELD(params, demosaicing_method), "method", .initial = {RCD}, .choices = methods},
    {MT_FIELD(params, lmmse_refine), "refinement of LMMSE", .initial = {1}, .choices = refinements},
    {MT_FIELD(params, dual_thrs), "dual threshold", .initial = {0.2}, .range = {0, 1}},
    {MT_FIELD(params, cs_radius), "sharpening radius (0: automatic)", "px", .range = {0, 1.5}},
    {MT_FIELD(params, cs_thrs), "sharpening threshold (0: automatic)", .initial = {0.4},
     .range = {0, 1}},
    {MT_FIELD(params, cs_boost), "corner boost", "px", .range = {0, 1.5}},
    {MT_FIELD(params, cs_iter), "sharpening iterations", .initial = {8}, .range = {1, 25}},
    {MT_FIELD(params, cs_center), "sharp centre", .range = {0, 1}},
    {MT_FIELD(params, cs_enabled), "capture sharpening", .flags = MT_PARAM_SWITCH},
    {0},
};

float demosaic_noise_threshold(const mt_photo *photo)
{
    const float for_depth = photo->white > 4096 ? 0.4f - 0.07f : 0.4f;
    return for_depth - 0.012f * (float)((600 - CLAMP(photo->iso, 100, 1000)) / 100);
}

gboolean demosaic_init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    if (photo->cfa.period == 6)
        p->demosaicing_method = MARKESTEIJN;
    if (photo->fourth.exists)
        p->demosaicing_method = VNG4;
    p->cs_thrs = demosaic_noise_threshold(photo);
    return photo->cfa.period != 0; /* a monochrome camera needs it only to sharpen */
}

/* Each old version is the beginning of the present one. */
static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, offsetof(params, color_smoothing));
    p->demosaicing_method = PPG;
    p->lmmse_refine = 1;
}

MT_DEFINE_APPENDING(lift_v3, params, offsetof(params, dual_thrs), offsetof(params, cs_radius),
                    .dual_thrs = 0.2f)

MT_DEFINE_APPENDING(lift_v4, params, offsetof(params, cs_radius), offsetof(params, cs_enabled),
                    .cs_thrs = 0.4f)

static void lift_v5(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, offsetof(params, cs_enabled));
    p->cs_enabled = p->cs_iter > 0;
    if (!p->cs_enabled)
        p->cs_iter = 8;
}

const mt_legacy_step demosaic_legacy_params[] = {
    {2, offsetof(params, color_smoothing), lift_v2},
    {3, offsetof(params, dual_thrs), lift_v3},
    {4, offsetof(params, cs_radius), lift_v4},
    {5, offsetof(params, cs_enabled), lift_v5},
    {0},
};
