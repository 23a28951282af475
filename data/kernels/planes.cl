#include "planes.h"

MT_STEP_KERNEL(mt_normalise, float)
MT_FORMULA_KERNEL(mt_normalise_rgb, float)
MT_STEP_KERNEL(mt_grey_to_rgb, int)
MT_STEP_KERNEL(mt_rgb_to_grey, int)
