#include "kernels/filters/blur.cl"

#include "sharpen.h"
