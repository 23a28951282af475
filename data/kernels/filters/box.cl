#include "box.h"
#include "planes.cl"

MT_STEP_KERNEL(box_add_down, box_window)
MT_STEP_KERNEL(box_add_products_down, box_window)
MT_STEP_KERNEL(box_least_down, box_window)
MT_STEP_KERNEL(box_add_runs, box_args)
MT_STEP_KERNEL(box_add_with_singles, box_args)
MT_STEP_KERNEL(box_least, box_args)
MT_STEP_KERNEL(box_divide, box_window)
