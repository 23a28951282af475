#pragma once

#include "regions.h"

/* Each cell's Euclidean distance to the nearest outside the mask `bit`. Free with g_free. */
float *distances_inside(const cell_grid *grid, const guint8 *masks, guint8 bit);
