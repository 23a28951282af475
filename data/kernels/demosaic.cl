#include "demosaic/draft.h"
#include "demosaic/greens.h"
#include "demosaic/passthrough.h"

MT_STEP_KERNEL(greens_vote, greens_args)
MT_STEP_KERNEL(greens_scale, greens_args)
MT_STEP_KERNEL(greens_level, greens_args)
MT_STEP_KERNEL(show_grey, mt_cfa)
MT_STEP_KERNEL(show_photosites, mt_cfa)
MT_STEP_KERNEL(draft_bayer, draft_args)
MT_STEP_KERNEL(draft_xtrans, draft_args)
