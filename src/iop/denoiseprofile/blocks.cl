#include "kernels/group.h"

#include "kernels/bands.h"
#include "kernels/filters/comb.h"

MT_CASCADE_KERNEL(denoise_shrink, denoise_band_args)
