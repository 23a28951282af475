/* Several photos at once on the CPU, since one alone cannot always keep every core busy. */
#pragma once

#include "develop.h"

typedef struct photo_pool photo_pool;

/* NULL where the jobs are better done one by one. `progress` gets the share of the job that
 * photo_pool_finish() waits for, or a negative number for another, and cancels by returning false.
 */
photo_pool *photo_pool_new(mt_context *context, const options *o, const GPtrArray *jobs,
                           mt_progress_func progress, void *data);
/* Waits for the next of the jobs that take time, and reports it. */
gboolean photo_pool_finish(photo_pool *pool, report *r, GError **error);
/* Cancels what is still under way. */
void photo_pool_free(photo_pool *pool);
