#include "planes.cl"
#include "warp.h"

MT_STEP_KERNEL(warp_sample, warp_args)
MT_STEP_KERNEL(warp_project, warp_projection)
