/* Directions in a plane, such as hues. Angles are in turns, anticlockwise from the x axis. */
#pragma once

#include "maths.h"

#define MT_TURN 6.28318531f /* in radians */

typedef struct {
    float x, y;
} mt_vec2;

MT_INLINE mt_vec2 mt_vec2_of(float x, float y)
{
    const mt_vec2 vector = {x, y};
    return vector;
}

MT_INLINE float mt_hypot(float x, float y)
{
    return mt_sqrt(x * x + y * y);
}

/* The product of two complex numbers: `v` turned by the angle of a unit vector. */
MT_INLINE mt_vec2 mt_turned(mt_vec2 v, mt_vec2 by)
{
    return mt_vec2_of(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

/* The angle of (x, y), from 0 to 1, and 0 at the origin. Abramowitz and Stegun, 4.4.49. */
MT_INLINE float mt_angle(float x, float y)
{
    const float across = mt_abs(x), up = mt_abs(y);
    const float t = mt_clamp(mt_min(across, up) / mt_max(across, up), 0.0f, 1.0f);
    const float t2 = t * t, t4 = t2 * t2;
    const float head =
        (-0.333331453f + t2 * 0.199935509f) + t4 * (-0.142088994f + t2 * 0.106562639f);
    const float tail =
        (-0.0752896400f + t2 * 0.0429096138f) + t4 * (-0.0161657367f + t2 * 0.00286622570f);
    const float octant = (t + t * t2 * (head + t4 * t4 * tail)) * (1.0f / MT_TURN);
    const float quadrant = up > across ? 0.25f - octant : octant;
    const float upper = x < 0.0f ? 0.5f - quadrant : quadrant;
    return y < 0.0f ? 1.0f - upper : upper;
}

/* The cosine and the sine, from the series of half the angle. */
MT_INLINE mt_vec2 mt_unit_vector(float turns)
{
    const float h = (turns - mt_round(turns)) * (0.5f * MT_TURN), h2 = h * h, h4 = h2 * h2;
    const float sine =
        h + h * h2 *
                ((-1.0f / 6 + h2 * (1.0f / 120)) +
                 h4 * ((-1.0f / 5040 + h2 * (1.0f / 362880)) - h4 * (1.0f / 39916800.0f)));
    const float cosine = 1.0f + h2 * ((-0.5f + h2 * (1.0f / 24)) +
                                      h4 * ((-1.0f / 720 + h2 * (1.0f / 40320)) +
                                            h4 * (-1.0f / 3628800 + h2 * (1.0f / 479001600.0f))));
    return mt_vec2_of(1.0f - 2.0f * sine * sine, 2.0f * sine * cosine);
}
