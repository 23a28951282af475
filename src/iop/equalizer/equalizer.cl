#include "kernels/filters/planes.cl"

#include "equalizer.h"
