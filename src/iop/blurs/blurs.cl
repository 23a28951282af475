#include "kernels/filters/planes.cl"
#include "kernels/filters/taps.cl"
