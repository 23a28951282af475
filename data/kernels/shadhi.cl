#include "filters/bilateral.cl"
#include "filters/blur.cl"
#include "shadhi.h"

MT_STEP_KERNEL(shadhi_begin, float)
MT_STEP_KERNEL(shadhi_overlay, shadhi_args)
