/* One photo at a time, while the next ones are decoded: for a GPU, a memory budget or debugging. */
#pragma once

#include "develop.h"

typedef struct photo_queue photo_queue;

/* `progress` gets the report as its data, and cancels by returning false. */
photo_queue *photo_queue_new(mt_context *context, const GPtrArray *jobs, mt_progress_func progress,
                             report *r);
/* Does the next of the jobs that take time, which has that index, and reports it. */
void photo_queue_run(photo_queue *q, guint index, GError **error);
/* Waits for the photos that are being decoded. */
void photo_queue_free(photo_queue *q);
