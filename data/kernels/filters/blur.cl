#include "blur.h"
#include "planes.cl"

MT_STEP_KERNEL(blur_down, blur_args)
MT_STEP_KERNEL(blur_across, blur_args)
