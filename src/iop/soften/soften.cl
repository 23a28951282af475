#include "kernels/filters/blur.cl"

#include "soften.h"
