#include "dngcorrect.h"

MT_STEP_KERNEL(dngcorrect, dngcorrect_args)
