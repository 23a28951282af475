#include "filmicrgb/rebuild.h"
#include "filmicrgb/tone.h"
#include "filters/planes.cl"
#include "filters/wavelets.cl"

MT_STEP_KERNEL(rebuild_vote, rebuild_args)
MT_STEP_KERNEL(rebuild_uniform, rebuild_args)
MT_STEP_KERNEL(rebuild_gaussian, rebuild_args)
MT_STEP_KERNEL(rebuild_poisson, rebuild_args)
MT_STEP_KERNEL(rebuild_start, rebuild_args)
MT_STEP_KERNEL(rebuild_add_band, rebuild_args)
MT_STEP_KERNEL(rebuild_add_residue, rebuild_args)
MT_STEP_KERNEL(rebuild_to_ratios, rebuild_args)
MT_STEP_KERNEL(rebuild_from_ratios, rebuild_args)

MT_STEP_KERNEL(filmic_old_channels, filmic_args)
MT_STEP_KERNEL(filmic_v3_norm, filmic_args)
MT_STEP_KERNEL(filmic_v4_norm, filmic_args)
MT_STEP_KERNEL(filmic_v6_channels, filmic_args)
MT_STEP_KERNEL(filmic_v6_norm, filmic_args)
MT_STEP_KERNEL(filmic_v7, filmic_args)
MT_FORMULA_KERNEL(filmic_fit_output, filmic_args)
