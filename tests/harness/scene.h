/* The project's own subject: a lake under a blown sun, with a colour chart and a star target. */
#pragma once

#include "kernels/rgb.h"

/* Linear sRGB at (u, v): v runs from 0 at the top to 1, and u from 0 to 1.5. */
mt_rgb scene_at(float u, float v);
/* A fixed number in 0..1 for each pair of integers. */
float scene_hash(int x, int y);
