#include "kernels/lch.h"
#include "kernels/segments.h"
