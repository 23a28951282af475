#include "temperature.h"

MT_STEP_KERNEL(temperature_mosaic, temperature_args)
MT_FORMULA_KERNEL(temperature_rgb, temperature_args)
MT_STEP_KERNEL(temperature_sites, temperature_args)
