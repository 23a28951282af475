/* The programs that a device has built, and the thread that builds some in the background. */
#pragma once

#include "common/opencl/program.h"

typedef struct mt_programs mt_programs;

/* `logger` outlives them. */
mt_programs *mt_programs_new(cl_context context, cl_device_id device, const mt_logger *logger);
/* It waits for a build that is under way, and drops those that are not. */
void mt_programs_free(mt_programs *programs);

/* Returns a name for the files with the text after them, valid as long as `programs`. The path of
 * a single file is a name without this call. */
const char *mt_programs_join(mt_programs *programs, mt_program_source parts);
/* Builds it, unless that is done. A program that has failed is not tried again. */
cl_program mt_programs_get(mt_programs *programs, const char *name, GError **error);
/* Whether that call would return without compiling. */
gboolean mt_programs_is_ready(mt_programs *programs, const char *name);
/* Has it built in the background, unless that is done or under way. */
void mt_programs_prepare(mt_programs *programs, const char *name);
