#include "kernels/filters/planes.cl"

#include "tonemap.h"
