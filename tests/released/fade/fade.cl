#include "fade.h"

MT_FORMULA_KERNEL(fade, fade_args)
