#include "kernels/filters/planes.cl"

#include "bilateral.h"
#include "kernels/nodes.h"
