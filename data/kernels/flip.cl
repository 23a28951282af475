#include "flip.h"

MT_STEP_KERNEL(flip, flip_args)
