#include "tonecurve.h"

MT_STEP_KERNEL(tonecurve_lab, tonecurve_args)
MT_STEP_KERNEL(tonecurve_lightness, tonecurve_args)
MT_STEP_KERNEL(tonecurve_each, tonecurve_args)
MT_STEP_KERNEL(tonecurve_by_norm, tonecurve_args)
MT_FORMULA_KERNEL(tonecurve_to_lab, tonecurve_args)
