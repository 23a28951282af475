/* The photos of a run and the names of their outputs. Both are chosen before the first is opened,
 * so that every shard and every resumed run agrees on them. */
#pragma once

#include "options.h"

typedef struct {
    char *input;
    char *output;        /* NULL if there is none */
    char *plain_name;    /* what that would be for the first photo, without an extension */
    gboolean is_skipped; /* it has been exported */
    GError *error;       /* why it cannot start, or NULL */
} job;

static inline gboolean job_takes_time(const job *j)
{
    return !j->is_skipped && !j->error;
}

/* This shard's, as job *. Free with g_ptr_array_unref. */
GPtrArray *jobs_list(const options *o, GError **error);
