#include "kernels/filters/nlmeans.cl"
#include "kernels/filters/planes.cl"

#include "kernels/bands.h"
#include "kernels/stabilise.h"
