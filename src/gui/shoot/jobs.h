/* Work on many photos, done in the background, one job after another. */
#pragma once

#include <metol/metol.h>

#include "base/notices.h"

typedef struct Jobs Jobs;

typedef struct {
    const char *path;
    mt_context *context;
    /* For mt_pipe_watch(). */
    mt_progress_func progress;
    void *progress_data;
} JobItem;

typedef struct {
    const char *doing, *done; /* "Exporting" and "Exported" */
    char **paths;
    gboolean allow_missing;
    /* Runs on the jobs' thread. After a failure, the other photos go on. */
    gboolean (*work)(const JobItem *item, void *data, GError **error);
    void *data;
    GDestroyNotify free_data;
} Job;

Jobs *jobs_new(Notices *notices, const mt_settings *settings);
/* Cancels them, and waits. */
void jobs_free(Jobs *jobs);

/* Takes over the job's paths and data. A notice tells how it ended. */
void jobs_add(Jobs *jobs, const Job *job);
void jobs_cancel(Jobs *jobs);
/* "Exporting 2 of 7", and the share that is done; or NULL if there is no job. Free with g_free. */
char *jobs_describe(Jobs *jobs, double *done);
