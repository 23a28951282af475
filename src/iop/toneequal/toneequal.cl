#include "kernels/filters/blur.cl"
#include "kernels/filters/box.cl"
#include "kernels/filters/lattice.cl"

#include "toneequal.h"
