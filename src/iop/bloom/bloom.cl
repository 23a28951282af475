#include "kernels/filters/blur.cl"

#include "bloom.h"
