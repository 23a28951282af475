#include "colorin.h"

MT_FORMULA_KERNEL(colorin_matrix, colorin_args)
MT_FORMULA_KERNEL(colorin_balance, colorin_args)
MT_STEP_KERNEL(colorin_curves, colorin_args)
MT_STEP_KERNEL(colorin_cube, colorin_args)
MT_FORMULA_KERNEL(colorin_map_blue, colorin_args)
MT_FORMULA_KERNEL(colorin_limit, colorin_args)
