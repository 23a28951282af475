#include "kernels/filters/planes.cl"

#include "atrous.h"
