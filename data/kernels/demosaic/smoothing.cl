#include "smoothing.h"
#include "vng.h"

MT_STEP_KERNEL(smooth_colours, int)
MT_STEP_KERNEL(lay_over, int)
MT_STEP_KERNEL(vng4_linear, mt_cfa)
MT_STEP_KERNEL(vng_linear, mt_cfa)
