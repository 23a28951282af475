/* Draws a figure into a plane. A module's program includes "filters/drawing.cl". */
#pragma once

#include "metol/filters/figure.h"

/* `grid` is from mt_origins_new(piece, NULL, 0). */
void mt_draw(mt_tile *tile, mt_target target, const mt_figure *figure, mt_image grid, mt_image out);
