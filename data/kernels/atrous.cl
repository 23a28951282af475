#include "atrous.h"
#include "filters/planes.cl"

MT_STEP_KERNEL(atrous_scale, atrous_args)
