#include "kernels/filters/planes.cl"

#include "dither.h"
