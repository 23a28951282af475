#include "filters/bilateral.cl"
#include "filters/blur.cl"
#include "filters/drawing.cl"
#include "lab.cl"
#include "retouch.h"

MT_STEP_KERNEL(retouch_add, float)
MT_STEP_KERNEL(retouch_change, float)
MT_STEP_KERNEL(retouch_hat_down, int)
MT_STEP_KERNEL(retouch_hat_across, int)
MT_STEP_KERNEL(retouch_hat_at_sides, int)
MT_STEP_KERNEL(retouch_rim, int)
MT_STEP_KERNEL(retouch_weigh, int)
MT_STEP_KERNEL(retouch_pin, int)
MT_STEP_KERNEL(retouch_relax, retouch_sweep)
