#include "colorequal.h"
#include "filters/blur.cl"
#include "filters/lattice.cl"

MT_STEP_KERNEL(equal_enter, equal_args)
MT_STEP_KERNEL(equal_look_up, equal_args)
MT_STEP_KERNEL(equal_change, equal_args)
MT_FORMULA_KERNEL(equal_leave, equal_args)
MT_STEP_KERNEL(equal_chroma_moments, equal_args)
MT_STEP_KERNEL(equal_change_moments, equal_args)
MT_STEP_KERNEL(equal_fit_chroma, equal_args)
MT_STEP_KERNEL(equal_fit_changes, equal_args)
MT_STEP_KERNEL(equal_smooth_chroma, equal_args)
MT_STEP_KERNEL(equal_smooth_changes, equal_args)
MT_STEP_KERNEL(equal_edges, equal_args)
