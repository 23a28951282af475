#include "hotpixels.h"

MT_STEP_KERNEL(hotpixels_square, hotpixels_args)
MT_STEP_KERNEL(hotpixels_xtrans, hotpixels_args)
