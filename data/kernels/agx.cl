#include "agx.h"

MT_FORMULA_KERNEL(agx_enter, agx_args)
MT_STEP_KERNEL(agx_curve, agx_args)
MT_STEP_KERNEL(agx_saturate, agx_args)
MT_STEP_KERNEL(agx_restore_hue, agx_args)
MT_FORMULA_KERNEL(agx_leave, agx_args)
