#include "box.h"
#include "planes.cl"
