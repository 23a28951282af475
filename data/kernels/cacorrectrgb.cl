#include "cacorrectrgb.h"
#include "filters/blur.cl"

MT_STEP_KERNEL(fringe_resample_down, float)
MT_STEP_KERNEL(fringe_resample_across, float)
MT_STEP_KERNEL(fringe_split, fringe_args)
MT_STEP_KERNEL(fringe_split_again, fringe_args)
MT_STEP_KERNEL(fringe_settle, fringe_args)
MT_STEP_KERNEL(fringe_correct, fringe_args)
MT_STEP_KERNEL(fringe_blend, fringe_args)
