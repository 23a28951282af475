/* Versions 1 to 11. Each added fields, most of them in the middle. */
#include <string.h>

#include "params.h"

enum {
    OLD_CURVES = 4,
    OLD_BANDS = 5
};

#define SIZE_V11 offsetof(params, compensate_hilite_pres) /* and of version 10 */

typedef struct {
    float a[3], b[3];
    int mode; /* from version 2 */
} profile;

typedef struct {
    float x[OLD_CURVES * OLD_BANDS], y[OLD_CURVES * OLD_BANDS];
} old_curves;

typedef struct {
    float radius, strength;
    profile profile;
    old_curves curves; /* from version 4 */
} params_v4;

typedef struct {
    float radius, nbhood, strength;
    profile profile;
    old_curves curves;
} params_v5;

typedef struct {
    float radius, nbhood, strength, scattering;
    profile profile;
    old_curves curves;
} params_v6;

typedef struct {
    float radius, nbhood, strength, scattering, central_pixel_weight;
    profile profile;
    old_curves curves;
    gboolean adapts, is_fixed;
} params_v7;

typedef struct {
    float radius, nbhood, strength, shadows, bias, scattering, central_pixel_weight, overshooting;
    profile profile;
} head;

typedef struct {
    head head;
    old_curves curves;
    gboolean switches[3];
} params_v8;

typedef struct {
    head head;
    float x[OLD_CURVES * BANDS], y[OLD_CURVES * BANDS];
    gboolean switches[3];
} params_v9;

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params_v4 *p = memcpy(next, old, offsetof(params_v4, curves));
    flatten_curves(p->curves.x, p->curves.y, OLD_CURVES, OLD_BANDS);
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v4 *o = old;
    *(params_v5 *)next = (params_v5){o->radius, 7, o->strength, o->profile, o->curves};
}

static void lift_v5(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v5 *o = old;
    *(params_v6 *)next = (params_v6){o->radius, o->nbhood, o->strength, 0, o->profile, o->curves};
}

static void lift_v6(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v6 *o = old;
    *(params_v7 *)next = (params_v7){o->radius,  o->nbhood, o->strength, o->scattering, 0,
                                     o->profile, o->curves, TRUE,        FALSE};
}

static void lift_v7(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v7 *o = old;
    *(params_v8 *)next = (params_v8){{o->radius, o->nbhood, o->strength, 1, 0, o->scattering,
                                      o->central_pixel_weight, 1, o->profile},
                                     o->curves,
                                     {o->adapts, o->is_fixed, FALSE}};
}

/* The two new bands are the coarsest, and are left alone. */
static void lift_v8(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v8 *o = old;
    params_v9 *p = next;
    *p = (params_v9){o->head, .switches = {o->switches[0], o->switches[1], o->switches[2]}};
    flatten_curves(p->x, p->y, OLD_CURVES, BANDS);
    for (int i = 0; i < OLD_CURVES * BANDS; i++) {
        const int band = i % BANDS - (BANDS - OLD_BANDS);
        p->y[i] = band < 0 ? 0 : o->curves.y[i / BANDS * OLD_BANDS + band];
    }
}

static void lift_v9(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v9 *o = old;
    params v10 = {0}, *p = memcpy(&v10, &o->head, sizeof o->head);
    flatten_curves(p->x, p->y, CURVES, BANDS);
    memcpy(p->x, o->x, sizeof o->x);
    memcpy(p->y, o->y, sizeof o->y);
    p->wb_adaptive_anscombe = o->switches[0];
    p->fix_anscombe_and_nlmeans_norm = o->switches[1];
    p->use_new_vst = o->switches[2];
    memcpy(next, p, SIZE_V11);
}

static void lift_v10(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {0};
    memcpy(&p, old, SIZE_V11);
    if ((p.mode == WAVELETS || p.mode == WAVELETS_AUTO) && p.wavelet_color_mode == IN_YUV)
        p.strength /= 2.5f;
    memcpy(next, &p, SIZE_V11);
}

const mt_legacy_step denoise_legacy_params[] = {
    {.version = 1, .size = offsetof(params_v4, profile.mode)},
    {.version = 2, .size = offsetof(params_v4, curves)},
    {.version = 3, .size = offsetof(params_v4, curves), .lift = lift_v3},
    {.version = 4, .size = sizeof(params_v4), .lift = lift_v4},
    {.version = 5, .size = sizeof(params_v5), .lift = lift_v5},
    {.version = 6, .size = sizeof(params_v6), .lift = lift_v6},
    {.version = 7, .size = sizeof(params_v7), .lift = lift_v7},
    {.version = 8, .size = sizeof(params_v8), .lift = lift_v8},
    {.version = 9, .size = sizeof(params_v9), .lift = lift_v9},
    {.version = 10, .size = SIZE_V11, .lift = lift_v10},
    {.version = 11, .size = SIZE_V11},
    {0},
};
