#include "crop.h"

MT_STEP_KERNEL(crop, crop_args)
