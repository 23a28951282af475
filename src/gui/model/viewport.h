/* Where the picture lies in the view. Places in the view are in logical pixels, and places in the
 * picture are shares of its width and height. */
#pragma once

#include <metol/metol.h>

#define GREATEST_ZOOM 8.0

typedef struct {
    double x, y, width, height;
} Area;

typedef struct {
    int width, height;
    int density;                 /* device pixels to a logical one */
    int full_width, full_height; /* of the picture; 0 while that is unknown */
    double zoom;                 /* device pixels to one of the picture's; 0 fits it */
    mt_point centre;             /* of the view, in the picture */
} Viewport;

/* The box that a fitted picture fills, in device pixels. */
mt_scaling viewport_box(const Viewport *v);
double viewport_fitting_zoom(const Viewport *v);
double viewport_zoom(const Viewport *v);
/* The picture's place in the view, which starts on a device pixel. */
Area viewport_picture(const Viewport *v);
/* The part of the picture that can be seen. */
Area viewport_visible(const Viewport *v);

mt_point viewport_to_share(const Viewport *v, mt_point in_view);
mt_point viewport_from_share(const Viewport *v, mt_point share);

/* What is under `pivot` stays there. A zoom below the fitting one fits. */
void viewport_zoom_to(Viewport *v, double zoom, mt_point pivot);
/* By `steps` of a ladder that has a rung at 100 %. */
void viewport_zoom_by(Viewport *v, int steps, mt_point pivot);
void viewport_pan(Viewport *v, double right, double down);
