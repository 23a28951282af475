/* One job, from its file to its output. */
#pragma once

#include "jobs.h"
#include "report.h"

/* A job's input. Decoding it needs nothing that another job uses, so it may run on any thread. */
typedef struct {
    const options *o;
    const job *job;  /* the first that needs it */
    mt_photo *photo; /* NULL if there is an error */
    GBytes *seen;    /* what the file for --write-sidecar held at the start, or NULL */
    GError *error;
    GPtrArray *warnings;
} decoding;

decoding *decoding_new(const options *o, const job *j);
void decoding_free(decoding *d);
/* A GThreadFunc, which fills in a new decoding and returns it. */
void *decode(void *data);

/* `progress` is given the report. */
gboolean develop(mt_context *context, const decoding *d, const job *j, mt_progress_func progress,
                 report *r, GError **error);
