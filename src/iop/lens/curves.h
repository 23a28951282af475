/* The corrections that a photo carries, as curves over the radius, where 1 is a corner. */
#pragma once

#include "params.h"

/* Straight between its knots, and level past the first and the last. */
typedef struct {
    int count;
    double radii[MT_MOST_LENS_KNOTS], values[MT_MOST_LENS_KNOTS];
} radial_curve;

double radial_curve_at(const radial_curve *curve, double radius);

typedef struct {
    /* For red, green and blue: the radius in the photo over that in the corrected picture, by the
     * latter. They have no knots if there is nothing to correct. */
    radial_curve stretch[3];
    radial_curve brightness; /* by the radius in the photo */
} lens_curves;

/* With the strengths and the algorithm that the parameters ask for. */
lens_curves lens_curves_of(const mt_photo *photo, const params *p);
