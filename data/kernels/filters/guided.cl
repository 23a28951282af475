#include "box.cl"
#include "guided.h"

MT_STEP_KERNEL(guided_multiply, float)
MT_STEP_KERNEL(guided_solve, guided_args)
MT_STEP_KERNEL(guided_apply, guided_args)
