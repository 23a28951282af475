#include "denoiseprofile/bands.h"
#include "denoiseprofile/stabilise.h"
#include "filters/nlmeans.cl"
#include "filters/planes.cl"

MT_STEP_KERNEL(denoise_stabilise, denoise_forward_args)
MT_FORMULA_KERNEL(denoise_restore, denoise_inverse_args)
MT_FORMULA_KERNEL(denoise_restore_anscombe, denoise_inverse_args)
MT_STEP_KERNEL(denoise_shrink, denoise_band_args)
MT_STEP_KERNEL(denoise_split, denoise_band_args)
MT_STEP_KERNEL(denoise_even_columns, int)
MT_STEP_KERNEL(denoise_vote, denoise_vote_args)
MT_STEP_KERNEL(denoise_energy, int)
