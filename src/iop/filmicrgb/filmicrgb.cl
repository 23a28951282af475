#include "kernels/filters/planes.cl"
#include "kernels/filters/wavelets.cl"

#include "kernels/rebuild.h"
#include "kernels/tone.h"
