/* What flows from one module to the next. A signal only borrows its profiles. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/image.h"
#include "metol/types.h"

G_BEGIN_DECLS

typedef struct mt_profile mt_profile; /* see metol/profile.h */

typedef struct {
    int width, height, planes;
    double scale;                /* of this picture, against a full-size render */
    int full_width, full_height; /* its size in a full-size render */
    mt_cfa cfa;
    float white[3];   /* the value of a saturated photosite */
    float balance[3]; /* the white balance multipliers applied so far */
    /* Further multipliers that the input profile applies, for D65 to be neutral. */
    float late_balance[3];
    const mt_profile *profile; /* NULL while the values are the camera's own */
    /* The one that the camera's values were taken to have; NULL until then. */
    const mt_profile *camera_profile;
    gboolean is_lab; /* the planes are L*, a* and b* of that profile's colours */
    MT_RESERVED(4);
} mt_signal;

static inline mt_rgb mt_rgb_from(const float values[3])
{
    return mt_rgb_of(values[0], values[1], values[2]);
}

static inline mt_rect mt_signal_frame(const mt_signal *signal)
{
    return (mt_rect){0, 0, signal->width, signal->height};
}

G_END_DECLS
