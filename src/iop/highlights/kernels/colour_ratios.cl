#include "kernels/filters/planes.cl"

#include "colour_ratios.h"
