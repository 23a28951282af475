#include "drawing.h"
#include "planes.cl"
