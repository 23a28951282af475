#include "resample.h"

MT_STEP_KERNEL(resample_vertically, resample_args)
MT_STEP_KERNEL(resample_horizontally, resample_args)
