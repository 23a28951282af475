#include "bilat.h"
#include "filters/bilateral.cl"
#include "filters/planes.cl"
#include "filters/pyramid.cl"

MT_STEP_KERNEL(laplacian_remap, laplacian_args)
MT_STEP_KERNEL(laplacian_load, laplacian_args)
MT_STEP_KERNEL(laplacian_top, laplacian_args)
MT_STEP_KERNEL(laplacian_collapse, laplacian_args)
MT_STEP_KERNEL(laplacian_finish, laplacian_args)
