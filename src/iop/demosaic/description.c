/* Demosaic: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"
#include "metol/photo.h"

#include "params.h"

typedef demosaic_params params;

static gboolean is_bayer(const mt_photo *photo)
{
    return photo->cfa.period == 2;
}

static gboolean is_xtrans(const mt_photo *photo)
{
    return photo->cfa.period == 6;
}

static gboolean has_no_mosaic(const mt_photo *photo)
{
    return photo->cfa.period == 0;
}

static const mt_choice methods[] = {
    {"rcd", RCD, .label = "RCD", .is_offered = is_bayer},
    {"learned", LEARNED, .label = "learned (best quality)"},
    {"ppg", PPG, .label = "PPG", .is_offered = is_bayer},
    {"amaze", AMAZE, .label = "AMaZE", .is_offered = is_bayer},
    {"vng4", VNG4, .label = "VNG4", .is_offered = is_bayer},
    {"lmmse", LMMSE, .label = "LMMSE", .is_offered = is_bayer},
    {"rcd_dual", DUAL | RCD, .label = "RCD dual", .is_offered = is_bayer},
    {"amaze_dual", DUAL | AMAZE, .label = "AMaZE dual", .is_offered = is_bayer},
    {"learned_dual", DUAL | LEARNED},
    {"passthrough_monochrome", MONOCHROME, .label = "passthrough (monochrome)",
     .is_offered = is_bayer},
    {"passthrough_color", PHOTOSITES, .label = "photosite colour", .is_offered = is_bayer},
    {"markesteijn", MARKESTEIJN, .label = "Markesteijn 1-pass", .is_offered = is_xtrans},
    {"markesteijn_3", MARKESTEIJN_3, .label = "Markesteijn 3-pass", .is_offered = is_xtrans},
    {"vng", VNG, .label = "VNG", .is_offered = is_xtrans},
    {"markest3_dual", DUAL | MARKESTEIJN_3, .label = "Markesteijn 3-pass dual",
     .is_offered = is_xtrans},
    {"passthr_monox", XTRANS_MONOCHROME, .label = "passthrough (monochrome)",
     .is_offered = is_xtrans},
    {"passthr_colorx", XTRANS_PHOTOSITES, .label = "photosite colour", .is_offered = is_xtrans},
    {"fdc", FREQUENCY_DOMAIN, .label = "frequency-domain chroma", .is_offered = is_xtrans},
    {"mono", NO_MOSAIC, .label = "monochrome", .is_offered = has_no_mosaic},
    {0},
};

static const mt_choice green_matching[] = {
    {"no", 0, .label = "disabled"},
    {"local", MATCH_LOCALLY, .label = "local average"},
    {"full", MATCH_MEANS, .label = "full average"},
    {"both", MATCH_LOCALLY | MATCH_MEANS, .label = "full and local average"},
    {0},
};

static const mt_choice refinements[] = {{"basic", 0},
                                        {"median", 1},
                                        {"medians", 2, .label = "3 medians"},
                                        {"refine", 3, .label = "refine and medians"},
                                        {"refine_twice", 4, .label = "refine twice and medians"},
                                        {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, green_eq), .label = "match greens", .choices = green_matching},
    {MT_FIELD(params, median_thrs), .label = "edge threshold", .range = {0, 1}},
    {MT_FIELD(params, color_smoothing), .label = "colour smoothing", .unit = "passes",
     .range = {0, 5}},
    {MT_FIELD(params, demosaicing_method), .label = "method", .initial = {RCD}, .choices = methods},
    {MT_FIELD(params, lmmse_refine), .label = "refine", .initial = {1}, .choices = refinements},
    {MT_FIELD(params, dual_thrs), .label = "dual threshold", .initial = {0.2}, .range = {0, 1}},
    {MT_FIELD(params, cs_radius), .label = "radius (0 is automatic)", .unit = "px",
     .range = {0, 1.5}},
    {MT_FIELD(params, cs_thrs), .label = "threshold (0 is automatic)", .initial = {0.4},
     .range = {0, 1}},
    {MT_FIELD(params, cs_boost), .label = "corner boost", .unit = "px", .range = {0, 1.5}},
    {MT_FIELD(params, cs_iter), .label = "iterations", .initial = {8}, .range = {1, 25}},
    {MT_FIELD(params, cs_center), .label = "sharp centre", .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, cs_enabled), .label = "capture sharpen", .flags = MT_PARAM_SWITCH},
    {0},
};

float demosaic_noise_threshold(const mt_photo *photo)
{
    const float for_depth = photo->white > 4096 ? 0.4f - 0.07f : 0.4f;
    return for_depth - 0.012f * (float)((600 - CLAMP(photo->iso, 100, 1000)) / 100);
}

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    if (photo->cfa.period == 6)
        p->demosaicing_method = MARKESTEIJN;
    if (photo->fourth.exists)
        p->demosaicing_method = VNG4;
    p->cs_thrs = demosaic_noise_threshold(photo);
    return photo->cfa.period != 0; /* a monochrome camera needs it only to sharpen */
}

static const mt_control layout[] = {
    {.field = "demosaicing_method"},
    {.field = "median_thrs", .when = {"demosaicing_method", MT_LIST("ppg")}},
    {.field = "lmmse_refine", .when = {"demosaicing_method", MT_LIST("lmmse")}},
    {.field = "dual_thrs",
     .when = {"demosaicing_method",
              MT_LIST("rcd_dual", "amaze_dual", "learned_dual", "markest3_dual")}},
    {.field = "color_smoothing"},
    {.field = "green_eq",
     .when = {"demosaicing_method", MT_LIST("rcd", "ppg", "amaze", "vng4", "lmmse", "rcd_dual",
                                            "amaze_dual", "learned", "learned_dual")}},
    {.field = "cs_enabled"},
    {.field = "cs_iter", .when = {"cs_enabled", MT_LIST("on")}},
    {.field = "cs_radius", .when = {"cs_enabled", MT_LIST("on")}},
    {.field = "cs_thrs", .when = {"cs_enabled", MT_LIST("on")}},
    {.field = "cs_boost", .when = {"cs_enabled", MT_LIST("on")}},
    {.field = "cs_center", .when = {"cs_enabled", MT_LIST("on")}},
    {0},
};

/* ---- Old versions ---- */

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

static const mt_legacy_step legacy_params[] = {
    {.version = 2, .size = offsetof(params, color_smoothing), .lift = lift_v2},
    {.version = 3, .size = offsetof(params, dual_thrs), .lift = lift_v3},
    {.version = 4, .size = offsetof(params, cs_radius), .lift = lift_v4},
    {.version = 5, .size = offsetof(params, cs_enabled), .lift = lift_v5},
    {0},
};

const mt_description description = {
    .info.name = "demosaic",
    .info.label = "demosaic",
    .info.purpose = "Interpolates the two colours that each photosite lacks, and can undo the "
                    "blur of lens and filter. The learned method gives the best quality; RCD and "
                    "Markesteijn are quicker.",
    .info.version = 6,
    .info.params_size = sizeof(demosaic_params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits =
        MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_DEMOSAICS,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
