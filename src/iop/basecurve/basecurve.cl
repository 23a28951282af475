#include "kernels/filters/planes.cl"
#include "kernels/filters/pyramid.cl"

#include "basecurve.h"
