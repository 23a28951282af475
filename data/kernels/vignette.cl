#include "vignette.h"

MT_STEP_KERNEL(vignette, vignette_args)
MT_STEP_KERNEL(vignette_dithered, vignette_args)
MT_STEP_KERNEL(vignette_elliptic, vignette_args)
