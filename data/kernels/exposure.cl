#include "exposure.h"

MT_FORMULA_KERNEL(exposure, exposure_args)
