#include "highlights/lch.h"
#include "highlights/segments.h"

MT_STEP_KERNEL(highlights_clip, highlights_args)
MT_FORMULA_KERNEL(highlights_clip_rgb, highlights_args)

MT_STEP_KERNEL(lch_bayer, highlights_args)
MT_STEP_KERNEL(lch_xtrans, highlights_args)

MT_STEP_KERNEL(opposed_inpaint, highlights_args)
MT_FORMULA_KERNEL(opposed_inpaint_rgb, highlights_args)
MT_STEP_KERNEL(opposed_mark, highlights_args)
MT_STEP_KERNEL(opposed_mark_rgb, highlights_args)
MT_STEP_KERNEL(opposed_spread, highlights_args)
MT_STEP_KERNEL(opposed_vote, highlights_args)
MT_STEP_KERNEL(opposed_vote_rgb, highlights_args)

MT_STEP_KERNEL(segments_roots, segments_args)
MT_STEP_KERNEL(segments_inpaint, segments_args)
MT_STEP_KERNEL(segments_patch, segments_args)
MT_STEP_KERNEL(segments_brightness, segments_args)
MT_STEP_KERNEL(segments_rebuild, segments_args)
