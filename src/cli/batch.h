/* Runs the jobs in order, and decodes the next ones while one is developed. */
#pragma once

#include "report.h"

typedef enum {
    SUCCESS,
    FAILURE,
    WRONG_USAGE
} exit_status;

exit_status status_of(const GError *error);
/* Reports its own errors. After Ctrl-C or the like it cleans up, and dies by that signal. */
exit_status batch_run(mt_context *context, const GPtrArray *jobs, report *r);
