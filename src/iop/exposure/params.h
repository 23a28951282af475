/* The parameter block of exposure, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/photo.h"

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

/* What undoes the camera's own settings. */
static inline double camera_ev(const params *p, const mt_photo *photo)
{
    return (p->compensate_hilite_pres ? photo->highlight_guard : 0) -
           (p->compensate_exposure_bias ? CLAMP(photo->exposure_bias, -5, 5) : 0);
}

extern const mt_description description;
