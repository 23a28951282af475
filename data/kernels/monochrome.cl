#include "filters/bilateral.cl"
#include "monochrome.h"

MT_STEP_KERNEL(monochrome_transmission, monochrome_args)
MT_STEP_KERNEL(monochrome_filter, monochrome_args)
