#include "box.cl"
#include "guided.h"
