#include "filters/box.cl"
#include "filters/guided.cl"
#include "hazeremoval.h"

MT_STEP_KERNEL(haze_darkest, haze_dark_args)
MT_STEP_KERNEL(haze_vote_darkness, int)
MT_STEP_KERNEL(haze_vote_colour, haze_vote_args)
MT_STEP_KERNEL(haze_brightness, haze_levels)
MT_STEP_KERNEL(haze_vote_sky, haze_levels)
MT_STEP_KERNEL(haze_remove, mt_rgb)
