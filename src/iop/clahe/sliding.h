/* The method of darktable's old edits; kernels/sliding.h explains it. */
#pragma once

#include "metol/tile.h"

#include "kernels/sliding.h"

void sliding_run(mt_tile *tile, mt_target target, const sliding_args *args);
