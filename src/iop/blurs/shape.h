/* The weights of the blurs. They add up to 1, or are all 0. Free them with g_free. */
#pragma once

#include "params.h"

/* A row of 2 * radius + 1. */
float *bell_weights(int radius);
/* As many such rows, for a lens or a motion. */
float *shape_weights(const params *p, int radius);
