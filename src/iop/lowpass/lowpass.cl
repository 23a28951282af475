#include "kernels/filters/bilateral.cl"
#include "kernels/filters/blur.cl"

#include "lowpass.h"
