#include "basecurve.h"
#include "filters/planes.cl"
#include "filters/pyramid.cl"

MT_STEP_KERNEL(basecurve_each, basecurve_args)
MT_STEP_KERNEL(basecurve_by_norm, basecurve_args)
MT_STEP_KERNEL(fusion_weigh, basecurve_args)
MT_STEP_KERNEL(fusion_add, basecurve_args)
MT_STEP_KERNEL(fusion_collapse, basecurve_args)
MT_STEP_KERNEL(fusion_reduce_edge, mt_rect)
MT_STEP_KERNEL(fusion_expand_edge, mt_rect)
