#include "channelmixerrgb.h"

MT_FORMULA_KERNEL(calibration, calibration_args)
