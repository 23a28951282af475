/* A module that puts the picture onto a larger canvas. Its data starts with an mt_canvas, and its
 * program includes "filters/planes.cl". */
#pragma once

#include "metol/tile.h"

typedef struct {
    mt_rect picture;
    int after[2]; /* the pixels to the right of it and below it */
    float colour[3];
} mt_canvas;

/* `size` is the width and the height in a full-size render. `shares` say how much of the added room
 * lies to the left of the picture and above it. It is rounded in floats, as darktable's is. */
void mt_canvas_commit(mt_piece *piece, const int size[2], const float shares[2],
                      const float colour[3]);
/* Its modify_roi_in() and its trace(). */
mt_rect mt_canvas_input(const mt_piece *piece, mt_rect out);
void mt_canvas_trace(const mt_piece *piece, mt_point *points, gsize count);
/* Between them they write all of a tile: what lies around the picture, and the picture. */
void mt_canvas_fill(mt_tile *tile, mt_target target);
void mt_canvas_paste(mt_tile *tile, mt_target target);
