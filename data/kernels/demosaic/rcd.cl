#include "ppg.h"
#include "rcd.h"

BAYER_KERNELS
MT_STEP_KERNEL(rcd_chroma_direction, bayer_args)
MT_STEP_KERNEL(rcd_green_direction, bayer_args)
MT_STEP_KERNEL(rcd_diagonal_direction, bayer_args)
MT_STEP_KERNEL(rcd_low_pass, bayer_args)
MT_STEP_KERNEL(rcd_green, bayer_args)
MT_STEP_KERNEL(rcd_opposite, bayer_args)
MT_STEP_KERNEL(rcd_at_green, bayer_args)
MT_STEP_KERNEL(ppg_median, bayer_args)
MT_STEP_KERNEL(ppg_take_median, ppg_rim_args)
MT_STEP_KERNEL(ppg_green, bayer_args)
MT_STEP_KERNEL(ppg_red_and_blue, bayer_args)
MT_STEP_KERNEL(ppg_rim_green, ppg_rim_args)
MT_STEP_KERNEL(ppg_rim_colours, ppg_rim_args)
