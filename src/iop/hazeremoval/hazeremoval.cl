#include "kernels/filters/box.cl"
#include "kernels/filters/guided.cl"

#include "hazeremoval.h"
