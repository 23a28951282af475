/* An image surface, fitted into a rectangle. */
#pragma once

#include <cairo.h>

/* Where it is drawn: centred, on whole device pixels, and pixel for pixel if it nearly fits so.
 * `density` is device pixels to a logical one. */
cairo_rectangle_t picture_place(cairo_surface_t *picture, cairo_rectangle_t room, int density);
void picture_draw(cairo_t *cr, cairo_surface_t *picture, cairo_rectangle_t room, int density,
                  double alpha);
