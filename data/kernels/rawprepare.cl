#include "rawprepare.h"

MT_STEP_KERNEL(rawprepare, rawprepare_args)
MT_STEP_KERNEL(rawprepare_flat, rawprepare_args)
