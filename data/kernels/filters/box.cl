#include "box.h"
#include "planes.cl"

MT_STEP_KERNEL(box_add, box_args)
MT_STEP_KERNEL(box_least, box_args)
MT_STEP_KERNEL(box_divide, box_window)
