#include "kernels/filters/blur.cl"
#include "kernels/filters/taps.cl"

#include "defringe.h"
