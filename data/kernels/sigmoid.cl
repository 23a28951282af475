#include "sigmoid.h"

MT_FORMULA_KERNEL(sigmoid_per_channel, sigmoid_args)
MT_FORMULA_KERNEL(sigmoid_ratio, sigmoid_args)
