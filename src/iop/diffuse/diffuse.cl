#include "kernels/filters/planes.cl"
#include "kernels/filters/wavelets.cl"

#include "diffuse.h"
