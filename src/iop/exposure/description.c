/* Exposure: its fields, defaults and panel. */
#include "metol/photo.h"
#include "metol/reading.h"
#include "metol/tools.h"

#include "params.h"

#define MOST_EV 18
/* What a raw starts with. Colour cameras expose middle grey low, to leave room for highlights. */
#define RAW_EXPOSURE 0.7f
#define RAW_BLACK (-1.0f / 4096)

static const mt_choice modes[] = {
    {"manual", MANUAL}, {"deflicker", DEFLICKER, .label = "automatic"}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "mode", .choices = modes},
    {MT_FIELD(params, black), .label = "black level correction", .range = {-1, 1},
     .slider = {-0.1, 0.1}},
    {MT_FIELD(params, exposure), .label = "exposure", .unit = "EV", .range = {-MOST_EV, MOST_EV},
     .slider = {-3, 4}},
    {MT_FIELD(params, deflicker_percentile), .label = "percentile", .unit = "%", .initial = {50},
     .range = {0, 100}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, deflicker_target_level), .label = "target level", .unit = "EV",
     .initial = {-4}, .range = {-18, 18}, .slider = {-6, 0}},
    {MT_FIELD(params, compensate_exposure_bias), .label = "compensate camera exposure",
     .flags = MT_PARAM_SWITCH | MT_PARAM_OF_ONE_PHOTO},
    {MT_FIELD(params, compensate_hilite_pres), .label = "compensate highlight preservation",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH | MT_PARAM_OF_ONE_PHOTO},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic, void *block)
{
    params *p = block;
    if (automatic) {
        const gboolean is_monochrome = !photo->cfa.period && photo->pixels.channels == 1;
        p->exposure = is_monochrome ? 0 : RAW_EXPOSURE;
        p->black = is_monochrome ? 0 : RAW_BLACK;
        p->compensate_exposure_bias = TRUE;
    }
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "exposure", .when = {"mode", MT_LIST("manual")}},
    {.field = "deflicker_percentile", .when = {"mode", MT_LIST("deflicker")}},
    {.field = "deflicker_target_level", .when = {"mode", MT_LIST("deflicker")}},
    {.field = "black"},
    {.kind = MT_CONTROL_FOLD, .title = "camera"},
    {.field = "mode"},
    {.field = "compensate_exposure_bias", .when = {"mode", MT_LIST("manual")}},
    {.field = "compensate_hilite_pres", .when = {"mode", MT_LIST("manual")}},
    {0},
};

/* The area gets a lightness of 50. */
static void pick_exposure(void *block, const mt_reading *reading)
{
    params *p = block;
    const float gain = mt_luminance_of_lightness(50) / mt_reading_luminance(reading, reading->mean);
    p->mode = MANUAL;
    p->exposure = log2f(gain) - (float)camera_ev(p, reading->photo);
    if (p->black >= exp2f(-p->exposure))
        p->black = exp2f(-p->exposure) - 0.01f;
}

static const mt_picker pickers[] = {
    {"grey", NULL, "Makes an area's mean middle grey", pick_exposure, .flags = MT_PICKER_OF_WHOLE,
     .beside = "exposure"},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"exposure", "EV", MT_GROUP_TONE, 10, {-3, 4}, "exposure", 1},
    {0},
};

/* ---- Its role in the edit ---- */

static void add_brightening(void *block, int sign)
{
    params *p = block;
    p->exposure = CLAMP(p->exposure + (float)sign * RAW_EXPOSURE, -MOST_EV, MOST_EV);
    p->black = CLAMP(p->black + (float)sign * RAW_BLACK, -1, 1);
}

static const mt_brightening_role brightening = {.add = add_brightening};

/* ---- Old versions ---- */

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
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {.version = 4, .size = sizeof(params_v4)},
    {.version = 5, .size = offsetof(params_v4, histogram_source)},
    {.version = 6, .size = sizeof(params_v4)},
    {0},
};

const mt_description description = {
    .info.name = "exposure",
    .info.label = "exposure",
    .info.purpose = "Brightens or darkens the picture, as a change of exposure would. Set it for "
                    "the mid-tones, and leave the highlights to the tone mapper.",
    .info.version = 7,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.further_instance =
        MT_VALUES({"compensate_exposure_bias", "off"}, {"compensate_hilite_pres", "off"}),
    .info.roles.brightening = &brightening,
    .info.pickers = pickers,
    .info.quick_sliders = quick_sliders,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
