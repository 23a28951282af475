#include "bilateral.h"
#include "wavelets.cl"

MT_STEP_KERNEL(bilateral_gather_across, bilateral_args)
MT_STEP_KERNEL(bilateral_gather_down, bilateral_args)
MT_STEP_KERNEL(bilateral_differentiate, bilateral_args)
MT_STEP_KERNEL(bilateral_slice, bilateral_args)
