#include "kernels/filters/planes.cl"

#include "overlay.h"
