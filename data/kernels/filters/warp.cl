#include "planes.cl"
#include "warp.h"
