#include "vng.h"

MT_STEP_KERNEL(vng4_linear, mt_cfa)
MT_STEP_KERNEL(vng4_interpolate, mt_cfa)
MT_STEP_KERNEL(vng_four_colours, vng_four_args)
MT_STEP_KERNEL(vng_linear, mt_cfa)
MT_STEP_KERNEL(vng_interpolate, mt_cfa)
