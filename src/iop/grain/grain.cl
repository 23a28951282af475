#include "kernels/filters/planes.cl"

#include "grain.h"
