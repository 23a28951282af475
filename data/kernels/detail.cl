#include "detail.h"

MT_STEP_KERNEL(mt_detail_root, mt_detail_args)
MT_STEP_KERNEL(mt_detail_edges, mt_detail_args)
MT_STEP_KERNEL(mt_soften_along, mt_axis)
