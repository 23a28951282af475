#include "kernels/filters/drawing.cl"

#include "spots.h"
