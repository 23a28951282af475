#include "kernels/filters/blur.cl"

#include "cacorrectrgb.h"
