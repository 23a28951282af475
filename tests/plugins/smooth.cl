#include "kernels/filters/blur.cl"
#include "kernels/filters/guided.cl"
