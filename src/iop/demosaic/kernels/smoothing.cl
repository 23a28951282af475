#include "bilinear.h"
#include "smoothing.h"
