#include "rgbcurve.h"

MT_STEP_KERNEL(rgbcurve_each, mt_norm)
MT_STEP_KERNEL(rgbcurve_by_norm, mt_norm)
