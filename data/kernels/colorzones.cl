#include "colorzones.h"

MT_STEP_KERNEL(colorzones, colorzones_args)
