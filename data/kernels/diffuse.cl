#include "diffuse.h"
#include "filters/planes.cl"
#include "filters/wavelets.cl"

MT_STEP_KERNEL(diffuse_by_picture, diffuse_args)
MT_STEP_KERNEL(diffuse_by_both, diffuse_args)
MT_STEP_KERNEL(diffuse_seed, diffuse_mask_args)
MT_STEP_KERNEL(diffuse_keep_unmasked, int)
MT_STEP_KERNEL(diffuse_add_plainly, int)
