/* Raising a tone mapper's peak for HDR. Its light y stays up to a knee, and above that becomes
 *     y + over u / (1 - u),  where over = y - knee and u = bend over.
 * That hyperbola leaves the knee without a kink, and takes the old white to the new peak. */
#pragma once

#include "maths.h"

/* All zero changes nothing. */
typedef struct {
    float knee, bend;
    float most; /* u at the old white, beyond which the curve goes on straight */
} mt_peak;

MT_INLINE float mt_peak_raise(float light, const mt_peak *peak)
{
    const float over = mt_max(light - peak->knee, 0.0f);
    const float u = mt_min(peak->bend * over, peak->most);
    return light + over * u / (1.0f - u);
}
