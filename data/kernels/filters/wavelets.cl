#include "wavelets.h"

MT_STEP_KERNEL(wavelet_down, wavelet_args)
MT_STEP_KERNEL(wavelet_across, wavelet_args)
MT_STEP_KERNEL(wavelet_across_and_split, wavelet_args)
