#include "blend/mask.h"
#include "blend/modes.h"
#include "detail.h"
#include "filters/blur.cl"
#include "filters/drawing.cl"
#include "filters/guided.cl"
#include "lab.cl"

MT_FORMULA_KERNEL(mask_hsl, mt_mat3)
MT_FORMULA_KERNEL(mask_chroma_hue, mt_mat3)
MT_FORMULA_KERNEL(mask_jzczhz, mt_mat3)
MT_STEP_KERNEL(mask_select, mask_range)
MT_STEP_KERNEL(mask_remap, mask_line)
MT_STEP_KERNEL(mask_multiply_traced, mask_line)
MT_STEP_KERNEL(mask_shape_tone, mask_tone)

MT_STEP_KERNEL(mt_detail_root, mt_detail_args)
MT_STEP_KERNEL(mt_detail_edges, mt_detail_args)
MT_STEP_KERNEL(mt_soften_along, mt_axis)

MT_STEP_KERNEL(blend_channel, blend_channel_args)
MT_STEP_KERNEL(blend_hsl, blend_shares)
MT_STEP_KERNEL(blend_hsv, blend_shares)
MT_STEP_KERNEL(blend_norms, blend_shares)
MT_STEP_KERNEL(blend_lch, blend_shares)
MT_STEP_KERNEL(blend_follow_lightness, blend_following)
MT_STEP_KERNEL(blend_lab_difference, blend_shares)
MT_STEP_KERNEL(blend_spare, int)
