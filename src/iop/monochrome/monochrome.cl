#include "kernels/filters/bilateral.cl"

#include "monochrome.h"
