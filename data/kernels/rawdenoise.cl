#include "rawdenoise.h"

MT_STEP_KERNEL(rawdenoise_roots, rawdenoise_args)
MT_STEP_KERNEL(rawdenoise_sparse_roots, rawdenoise_args)
MT_STEP_KERNEL(rawdenoise_green_roots, rawdenoise_args)
MT_STEP_KERNEL(rawdenoise_down, rawdenoise_args)
MT_STEP_KERNEL(rawdenoise_across, rawdenoise_args)
MT_STEP_KERNEL(rawdenoise_square, rawdenoise_args)
MT_STEP_KERNEL(rawdenoise_square_colour, rawdenoise_args)
