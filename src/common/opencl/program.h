/* Building OpenCL programs, through a cache of binaries that cannot go stale. */
#pragma once

#include <CL/cl.h>

#include "common/log.h"

typedef struct {
    const char *const *files; /* NULL ends them; one that comes again is left out */
    const char *text;         /* follows them */
} mt_program_source;

/* Whether a binary is there, so that building it takes no compiler. */
gboolean mt_program_is_cached(cl_device_id device, mt_program_source parts);
cl_program mt_program_build(cl_context context, cl_device_id device, mt_program_source parts,
                            const mt_logger *logger, GError **error);
