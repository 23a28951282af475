#include "kernels/filters/blur.cl"
#include "kernels/filters/planes.cl"

#include "mask.h"
