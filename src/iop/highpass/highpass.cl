#include "kernels/filters/blur.cl"

#include "highpass.h"
