#include "colorout.h"

MT_FORMULA_KERNEL(colorout_linear, colorout_args)
MT_FORMULA_KERNEL(colorout_power, colorout_args)
MT_STEP_KERNEL(colorout_curves, colorout_args)
MT_STEP_KERNEL(colorout_cube, colorout_args)
