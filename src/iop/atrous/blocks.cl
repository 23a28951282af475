#include "kernels/group.h"

#include "atrous.h"
#include "kernels/filters/comb.h"

MT_CASCADE_KERNEL(atrous_scale, atrous_args)
