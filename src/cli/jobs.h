/* The photos of a run and the names of their outputs. Both are chosen before the first is opened,
 * so that every shard and every resumed run agrees on them. */
#pragma once

#include "selection.h"
#include "targets.h"

/* One version of a photo, for one target. */
typedef struct {
    char *input;
    version version;
    const target *target;
    char *output;             /* NULL if there is none */
    char *plain_name;         /* what that would be for the first photo, without an extension */
    int sequence;             /* from 1, and the same for all targets */
    gboolean is_skipped;      /* it has been exported */
    gboolean is_outdated;     /* it has been, from an earlier sidecar, and replaces that output */
    gboolean shares_photo;    /* with the last job before it that takes time */
    gboolean passes_photo_on; /* a later job shares it */
    GError *error;            /* why it cannot start, or NULL */
} job;

static inline gboolean job_takes_time(const job *j)
{
    return !j->is_skipped && !j->error;
}

/* This shard's, as job *. Free with g_ptr_array_unref. */
GPtrArray *jobs_list(mt_context *context, const options *o, const GPtrArray *targets,
                     GError **error);
