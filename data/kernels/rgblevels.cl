#include "rgblevels.h"

MT_FORMULA_KERNEL(rgblevels_each, rgblevels_args)
MT_FORMULA_KERNEL(rgblevels_by_norm, rgblevels_args)
