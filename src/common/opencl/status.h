/* OpenCL's status codes as errors. */
#pragma once

#include <CL/cl.h>

#include "metol/error.h"

static inline gboolean mt_cl_check(cl_int status, const char *action, GError **error)
{
    return status == CL_SUCCESS ||
           mt_fail(error, MT_ERROR_DEVICE, "%s gave OpenCL error %d", action, status);
}
