#include "highlights.h"

MT_STEP_KERNEL(highlights_clip, highlights_args)
MT_STEP_KERNEL(opposed_inpaint, highlights_args)
MT_STEP_KERNEL(opposed_mark, highlights_args)
MT_STEP_KERNEL(opposed_spread, highlights_args)
MT_STEP_KERNEL(opposed_vote, highlights_args)
