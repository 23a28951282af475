#include "kernels/filters/bilateral.cl"

#include "globaltonemap.h"
