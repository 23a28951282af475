#include "blur.h"
#include "planes.cl"
