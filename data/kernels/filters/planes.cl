#include "planes.h"

MT_STEP_KERNEL(plane_fill, float)
MT_STEP_KERNEL(plane_copy, float)
MT_STEP_KERNEL(plane_limit, plane_bounds)
MT_STEP_KERNEL(plane_extend, int)
MT_STEP_KERNEL(plane_sum_down, int)
MT_STEP_KERNEL(plane_mean_across, int)
MT_STEP_KERNEL(plane_enlarge_across, int)
MT_STEP_KERNEL(plane_enlarge_down, int)
