/* What a run tells: messages and a progress bar on standard error, and JSON on standard output. */
#pragma once

#include <jansson.h>

#include "jobs.h"

typedef struct {
    const options *o;
    guint total, finished, failed;
    guint due, spent;     /* the same for the jobs that take time */
    const job *job;       /* the one in hand, or NULL */
    json_t *line;         /* what is known of that */
    GPtrArray *held_back; /* if it is set, warnings go there, for a job that is still to begin */
    gint64 start, job_start;
    gint64 drawn;       /* when the bar was last drawn */
    int output_failure; /* errno of the first write to standard output that failed, or 0 */
    gboolean has_terminal, shows_bar;
} report;

/* What a job has made. Each text may be NULL. */
typedef struct {
    char *written; /* the picture's name */
    int width, height;
    char *modules; /* that ran, each after a space */
    char *edit;    /* to be printed */
} result;

void result_clear(result *done);

/* An mt_log_func for a report, which needs only its options for that. */
void report_log(mt_log_topic topic, const char *line, void *data);
void report_error(report *r, const GError *error);
/* To standard output. */
void report_print(report *r, const char *text);
/* Fails if anything could not be written to standard output. */
gboolean report_check_output(report *r, GError **error);

void report_begin(report *r, const GPtrArray *jobs);
void report_begin_job(report *r, const job *j);
/* `done` is the share of the job in hand. */
void report_progress(report *r, double done);
void report_result(report *r, const result *done);
/* `error` is NULL if it succeeded. */
void report_end_job(report *r, const GError *error);
void report_end(report *r);
