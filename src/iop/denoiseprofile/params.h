#pragma once

#include "metol/descriptor.h"

#include "noise_level.h"

enum {
    NLMEANS,
    WAVELETS,
    VARIANCE,
    NLMEANS_AUTO,
    WAVELETS_AUTO
};
enum {
    IN_RGB,
    IN_YUV
};
enum {
    CURVE_ALL,
    CURVE_RED,
    CURVE_GREEN,
    CURVE_BLUE,
    CURVE_LUMA,
    CURVE_CHROMA,
    CURVES
};
enum {
    BANDS = 7
};

/* a[0] has this value in a sidecar that leaves the profile to be looked up. */
#define AUTOMATIC_PROFILE (-1.0f)

typedef struct {
    float radius, nbhood, strength, shadows, bias, scattering, central_pixel_weight, overshooting;
    float a[3], b[3]; /* the variance at the level x is a x + b; only green's are used */
    int mode;
    float x[CURVES * BANDS], y[CURVES * BANDS]; /* from coarse to fine */
    gboolean wb_adaptive_anscombe, fix_anscombe_and_nlmeans_norm, use_new_vst;
    int wavelet_color_mode;
    gboolean compensate_hilite_pres;
} params;

/* Level curves of `bands` nodes each. */
static inline void flatten_curves(float *x, float *y, int curves, int bands)
{
    for (int i = 0; i < curves * bands; i++) {
        x[i] = (float)(i % bands) / (float)(bands - 1);
        y[i] = 0.5f;
    }
}

static inline void set_profile(params *p, noise_level level)
{
    for (int c = 0; c < 3; c++) {
        p->a[c] = (float)level.a;
        p->b[c] = (float)level.b;
    }
}

/* darktable's rules of thumb. */
static inline void suit_to_noise(params *p, float a)
{
    p->radius = floorf(MIN(1 + a * 15000 + a * a * 300000, 8));
    p->scattering = MIN(3000 * a, 1);
    p->shadows = CLAMP(0.1f - 0.1f * logf(a), 0.7f, 1.8f);
    p->bias = -MAX(5 + 0.5f * logf(a), 0);
}

extern const mt_legacy_step denoise_legacy_params[];
extern const mt_description description;
