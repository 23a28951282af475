#include "filters/blur.cl"
#include "sharpen.h"

MT_STEP_KERNEL(sharpen, sharpen_args)
