/* Filmic's older parameter blocks. */
#include "metol/legacy.h"

#include "curve.h"

typedef struct {
    float source[3];
    float look[9]; /* from security_factor to balance */
    int preserve_color;
} params_v1;

typedef struct {
    float source[3], reconstruct[5], look[9];
    int preserve_color, version, auto_hardness, custom_grey, passes;
    int shadows, highlights;
} params_v2;

typedef struct {
    float source[3], reconstruct[5], look[9], noise_level;
    int preserve_color, version, auto_hardness, custom_grey, passes, noise_distribution;
    int shadows, highlights;
} params_v3;

/* Version 4 has a year in the place of `spline_version`. */
enum {
    V5_SIZE = offsetof(params, enable_highlight_reconstruction),
    NO_NOISE = -1, /* tells lift_v3() that the edit is older than the noise */
};

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    params_v2 *p = next;
    *p = (params_v2){.reconstruct = {6, 3, 100, 100, 0},
                     .preserve_color = o->preserve_color,
                     .version = SCIENCE_V3,
                     .auto_hardness = TRUE,
                     .custom_grey = TRUE,
                     .shadows = BEND_HARD,
                     .highlights = BEND_SOFT};
    memcpy(p->source, o->source, sizeof o->source);
    memcpy(p->look, o->look, sizeof o->look);
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    *(params_v3 *)next = (params_v3){.preserve_color = o->preserve_color,
                                     o->version,
                                     o->auto_hardness,
                                     o->custom_grey,
                                     o->passes,
                                     NO_NOISE,
                                     o->shadows,
                                     o->highlights};
    memcpy(next, old, offsetof(params_v2, preserve_color));
}

/* darktable drops the noise settings that version 3 stored. */
static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {.spline_version = 2019};
    memcpy(&p, old, sizeof(params_v3));
    p.noise_level = p.noise_distribution == NO_NOISE ? 0 : 0.2f;
    p.noise_distribution = NOISE_GAUSSIAN;
    memcpy(next, &p, V5_SIZE);
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {0};
    memcpy(&p, old, V5_SIZE);
    p.spline_version = MAX(p.spline_version, 0) - 2019;
    curve_modernise(&p);
    memcpy(next, &p, V5_SIZE);
}

MT_DEFINE_APPENDING(lift_v5, params, V5_SIZE, sizeof(params),
                    .enable_highlight_reconstruction = TRUE)

const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {.version = 4, .size = V5_SIZE, .lift = lift_v4},
    {.version = 5, .size = V5_SIZE, .lift = lift_v5},
    {0},
};
