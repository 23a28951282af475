#include "kernels/filters/box.cl"
#include "kernels/filters/planes.cl"
#include "kernels/filters/wavelets.cl"

#include "laplacian.h"
