#include "kernels/filters/bilateral.cl"
#include "kernels/filters/planes.cl"
#include "kernels/filters/pyramid.cl"

#include "bilat.h"
