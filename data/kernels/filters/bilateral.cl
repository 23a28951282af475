#include "bilateral.h"
#include "wavelets.cl"
