#include "kernels/filters/warp.cl"

#include "lens.h"
