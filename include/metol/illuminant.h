/* The colours of light sources. */
#pragma once

#include "metol/colour.h"

G_BEGIN_DECLS

/* CIE daylight, for 4000 to 25000 K. */
mt_xy mt_daylight(double kelvin);
/* A black body, for 1667 to 25000 K, by the cubic splines of Kim and others. */
mt_xy mt_black_body(double kelvin);
/* Correlated colour temperature, within 1667 to 25000 K. */
double mt_colour_temperature(mt_xy light);
/* The distance of two lights in Judd's uniform chromaticity scale. */
double mt_light_distance(mt_xy a, mt_xy b);

G_END_DECLS
