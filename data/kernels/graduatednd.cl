#include "graduatednd.h"

MT_STEP_KERNEL(graduatednd_darken, graduatednd_args)
MT_STEP_KERNEL(graduatednd_brighten, graduatednd_args)
