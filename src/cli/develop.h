/* One job, from its file to its output. */
#pragma once

#include "jobs.h"
#include "marks.h"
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

/* An mt_log_func that adds the line to an array. */
void keep_warning(mt_log_topic topic, const char *line, void *warnings);

decoding *decoding_new(const options *o, const job *j);
void decoding_unref(decoding *d);
/* A GThreadFunc, which fills in a new decoding and returns it. */
void *decode(void *data);

/* A job from its edit to its output. After an error, the further steps do nothing. */
typedef struct {
    const job *job;
    decoding *input;
    mark mark;
    mt_edit *edit;
    mt_pipe *pipe; /* NULL if there is no picture to write */
    GError *error;
} development;

/* Plans it. This takes a reference to the input. */
development *development_new(mt_context *context, decoding *input, const job *j);
void development_free(development *d);
/* Optional; see mt_pipe_compute_ahead(). */
void development_compute(development *d);
gboolean development_write(development *d, result *done, GError **error);
