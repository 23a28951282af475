/* Building OpenCL programs, through a cache of binaries that cannot go stale. */
#pragma once

#include <CL/cl.h>

#include "common/log.h"

cl_program mt_program_build(cl_context context, cl_device_id device, const char *path,
                            const mt_logger *logger, GError **error);
