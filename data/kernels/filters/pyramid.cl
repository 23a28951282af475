#include "pyramid.h"

MT_STEP_KERNEL(pyramid_reduce_down, int)
MT_STEP_KERNEL(pyramid_reduce_across, int)
MT_STEP_KERNEL(pyramid_expand_across, int)
MT_STEP_KERNEL(pyramid_expand_down, int)
