#include "kernels/filters/bilateral.cl"
#include "kernels/filters/blur.cl"
#include "kernels/filters/drawing.cl"
#include "kernels/lab.cl"

#include "retouch.h"
