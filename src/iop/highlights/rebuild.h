/* Where all three colours are clipped, continues the slope of the brightness inwards from the rim,
 * so that a blown area is a dome and not a plateau. */
#pragma once

#include "method.h"
#include "regions.h"

/* Whether the mode first joins neighbouring areas, by this radius. */
static inline int rebuild_joining(rebuild_mode mode)
{
    return mode == REBUILD_SMALL_FLAT || mode == REBUILD_LARGE_FLAT || mode == REBUILD_GENERIC_FLAT
               ? 2
               : 0;
}

/* Planes of cells. */
typedef struct {
    const regions *regions;
    const float *distances;
    float *brightness; /* is used up */
    float *slopes;     /* comes with its values for the outermost inner cells, and is used up */
} rebuild_input;

/* Fills `light` with what to add to each cell's clipped sites. */
void rebuild_light(const cell_grid *grid, const rebuild_settings *settings, rebuild_input in,
                   mt_image light);
