#include "colorbalancergb.h"

MT_STEP_KERNEL(balance_masks, balance_args)
MT_STEP_KERNEL(balance_grade, balance_args)
MT_FORMULA_KERNEL(balance_power, balance_args)
MT_FORMULA_KERNEL(balance_contrast, balance_args)
MT_FORMULA_KERNEL(balance_enter_ucs, balance_args)
MT_STEP_KERNEL(balance_saturate_ucs, balance_args)
MT_STEP_KERNEL(balance_fit_ucs, balance_args)
MT_FORMULA_KERNEL(balance_leave_ucs, balance_args)
MT_FORMULA_KERNEL(balance_enter_jz, balance_args)
MT_STEP_KERNEL(balance_saturate_jz, balance_args)
MT_FORMULA_KERNEL(balance_leave_jz, balance_args)
