#include "filters/warp.cl"
#include "lens.h"

MT_STEP_KERNEL(lens_shade, int)
