#include "kernels/filters/blur.cl"

#include "cacorrect.h"
