#include "kernels/filters/blur.cl"
#include "kernels/filters/lattice.cl"

#include "colorequal.h"
