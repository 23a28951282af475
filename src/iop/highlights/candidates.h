/* Each clipped region's excess over the opposed colours, from the best place in or around it. */
#pragma once

#include "regions.h"

/* `roots` has three planes, and `clip` is the level of `colour` in them. Sets that plane of
 * `excess` in each region whose best place scores above `least_score`, and returns their number. */
int candidates_apply(const cell_grid *grid, const regions *r, mt_image roots, int colour,
                     float clip, float least_score, mt_image excess);
