#include "kernels/filters/blur.cl"

#include "clarity.h"
