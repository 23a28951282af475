#include "lut3d.h"

MT_FORMULA_KERNEL(lut3d_enter, lut3d_args)
MT_FORMULA_KERNEL(lut3d_leave, lut3d_args)
MT_STEP_KERNEL(lut3d_tetrahedral, lut3d_args)
MT_STEP_KERNEL(lut3d_trilinear, lut3d_args)
MT_STEP_KERNEL(lut3d_pyramid, lut3d_args)
