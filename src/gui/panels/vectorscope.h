/* A plot of the picture's colours: hue around the middle, and chroma away from it. */
#pragma once

#include "model/frame.h"

void vectorscope_draw(cairo_t *cr, const Frame *frame, mt_point size);
