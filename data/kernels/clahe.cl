#include "clahe.h"

MT_FORMULA_KERNEL(clahe_linear, clahe_colour_args)
MT_FORMULA_KERNEL(clahe_to_lab, clahe_colour_args)
MT_FORMULA_KERNEL(clahe_from_lab, clahe_colour_args)
MT_FORMULA_KERNEL(clahe_encode, clahe_colour_args)
MT_STEP_KERNEL(clahe_lightness, clahe_colour_args)
MT_STEP_KERNEL(clahe_vote, clahe_vote_args)
MT_STEP_KERNEL(clahe_sum_run, clahe_curve_args)
MT_STEP_KERNEL(clahe_integrate_run, clahe_curve_args)
MT_STEP_KERNEL(clahe_equalise, clahe_blend_args)
