#include "echo.h"

MT_STEP_KERNEL(echo, echo_args)
