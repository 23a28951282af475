#include "kernels/filters/blur.cl"

#include "censorize.h"
