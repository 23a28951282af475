/* Points as vectors. Angles are in radians, and turn clockwise, since y runs down. */
#pragma once

#include <math.h>
#include <metol/metol.h>

static inline mt_point plus(mt_point a, mt_point b)
{
    return (mt_point){a.x + b.x, a.y + b.y};
}

static inline mt_point minus(mt_point a, mt_point b)
{
    return (mt_point){a.x - b.x, a.y - b.y};
}

static inline mt_point times(mt_point a, double factor)
{
    return (mt_point){a.x * factor, a.y * factor};
}

static inline mt_point between(mt_point a, mt_point b, double share)
{
    return plus(a, times(minus(b, a), share));
}

static inline double dot(mt_point a, mt_point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double cross(mt_point a, mt_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double distance(mt_point a, mt_point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static inline double angle_of(mt_point a)
{
    return atan2(a.y, a.x);
}

static inline mt_point turned(mt_point a, double angle)
{
    return (mt_point){a.x * cos(angle) - a.y * sin(angle), a.x * sin(angle) + a.y * cos(angle)};
}

/* A unit vector at right angles, to the left of one who walks along `a`. */
static inline mt_point normal_of(mt_point a)
{
    return times((mt_point){a.y, -a.x}, 1 / fmax(hypot(a.x, a.y), 1e-12));
}

static inline double distance_to_segment(mt_point point, mt_point a, mt_point b)
{
    const mt_point along = minus(b, a);
    const double share = dot(minus(point, a), along) / fmax(dot(along, along), 1e-12);
    return distance(point, between(a, b, CLAMP(share, 0, 1)));
}

#define DEGREE (G_PI / 180)
