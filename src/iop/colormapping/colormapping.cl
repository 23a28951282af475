#include "kernels/filters/bilateral.cl"

#include "colormapping.h"
