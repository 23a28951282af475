#include "kernels/filters/blur.cl"

#include "colorharmonizer.h"
