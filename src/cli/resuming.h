/* What an earlier run has left of a batch. */
#pragma once

#include "jobs.h"

/* Whether a file among the photos is rather an earlier output, given the name that its own output
 * would get. */
gboolean is_earlier_output(const target *t, const char *path, const char *output);

/* Finds the jobs whose outputs are marked as theirs, under any number. Each gets that output's
 * whole name, and is skipped. */
void resume_marked(const options *o, const GPtrArray *jobs);
/* Whether an existing file that no job has claimed may be this one's output. */
gboolean may_be_output_of(const options *o, const job *j, const char *path);
/* Whether the job's sidecar has changed since that output was made. */
gboolean is_outdated(const options *o, const job *j, const char *output);
