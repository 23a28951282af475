/* The crop that takes the empty corners off a turned or tilted picture. */
#pragma once

#include "model/block.h"

/* Sets the edges in a block of ashift, as its `cropmode` asks. */
void trim_corners(Block *block);
