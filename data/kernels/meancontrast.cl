#include "meancontrast.h"

MT_STEP_KERNEL(meancontrast, meancontrast_args)
MT_STEP_KERNEL(meancontrast_fold, meancontrast_fold_args)
