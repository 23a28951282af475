#include "dngcorrect.h"

MT_STEP_KERNEL(dngcorrect_map, dngcorrect_args)
MT_STEP_KERNEL(dngcorrect_pattern, dngcorrect_args)
MT_STEP_KERNEL(dngcorrect_polynomial, dngcorrect_args)
MT_STEP_KERNEL(dngcorrect_table, dngcorrect_args)
