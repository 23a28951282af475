#include "lmmse.h"

BAYER_KERNELS
MT_STEP_KERNEL(lmmse_encode, bayer_args)
MT_STEP_KERNEL(lmmse_decode, bayer_args)
MT_STEP_KERNEL(lmmse_differences, bayer_args)
MT_STEP_KERNEL(lmmse_low_pass, bayer_args)
MT_STEP_KERNEL(lmmse_fuse, bayer_args)
MT_STEP_KERNEL(lmmse_spread, bayer_args)
MT_STEP_KERNEL(lmmse_median, bayer_args)
MT_STEP_KERNEL(lmmse_refine_green, bayer_args)
MT_STEP_KERNEL(lmmse_refine_at_green, bayer_args)
MT_STEP_KERNEL(lmmse_refine_opposite, bayer_args)
MT_STEP_KERNEL(lmmse_colours, bayer_args)
