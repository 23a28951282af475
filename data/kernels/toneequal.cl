#include "filters/blur.cl"
#include "filters/box.cl"
#include "filters/lattice.cl"
#include "toneequal.h"

MT_STEP_KERNEL(toneequal_norm, toneequal_args)
MT_STEP_KERNEL(toneequal_length, toneequal_args)
MT_STEP_KERNEL(toneequal_geomean, toneequal_args)
MT_STEP_KERNEL(toneequal_moments, toneequal_args)
MT_STEP_KERNEL(toneequal_quantised_moments, toneequal_args)
MT_STEP_KERNEL(toneequal_centre, toneequal_args)
MT_STEP_KERNEL(toneequal_fit, toneequal_args)
MT_STEP_KERNEL(toneequal_guided, toneequal_args)
MT_STEP_KERNEL(toneequal_eigf, toneequal_args)
MT_STEP_KERNEL(toneequal_quantised_eigf, toneequal_args)
MT_STEP_KERNEL(toneequal_average, toneequal_args)
MT_STEP_KERNEL(toneequal_gains, toneequal_args)
MT_STEP_KERNEL(toneequal_expose, toneequal_args)
