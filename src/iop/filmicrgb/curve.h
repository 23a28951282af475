/* Filmic's curve, from a light's place between black and white to a display value that the hardness
 * has yet to be applied to. It is a line through grey, a toe and a shoulder. */
#pragma once

#include "params.h"

typedef struct {
    double x, y;
} point;

typedef struct {
    point black, toe, grey, shoulder, white;
    double slope;
    int toe_bend, shoulder_bend;
} curve;

curve curve_new(const params *p);
double curve_at(const curve *c, double place);
/* Sets the newest spline's parameters to give the curve of an older one, as nearly as they can. */
void curve_modernise(params *p);
