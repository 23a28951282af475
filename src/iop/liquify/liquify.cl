#include "kernels/filters/warp.cl"

#include "liquify.h"
