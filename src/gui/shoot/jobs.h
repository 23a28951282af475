/* Work on many photos, done in the background. Changes are made one after another. An export
 * waits for those before it, and then runs beside the later ones. */
#pragma once

#include "shoot/folder.h"

typedef struct Jobs Jobs;

typedef struct {
    const Entry *entry;
    int index;
    mt_context *context; /* NULL unless the job opens photos */
    /* For mt_pipe_watch(). */
    mt_progress_func progress;
    void *progress_data;
} JobItem;

typedef enum {
    JOB_CHANGES_SIDECARS,
    JOB_MOVES_FILES,
    JOB_EXPORTS,
} JobEffect;

typedef struct {
    const char *doing, *done; /* "Exporting" and "Exported" */
    GPtrArray *entries;
    JobEffect effect;
    gboolean opens_photos, allow_missing;
    /* Runs on another thread. After a failure, the other photos go on. */
    gboolean (*work)(const JobItem *item, void *data, GError **error);
    void *data;
    GDestroyNotify free_data;
} Job;

Jobs *jobs_new(Folder *folder, const mt_settings *settings);
/* Cancels them, and waits. */
void jobs_free(Jobs *jobs);

/* Takes over the job's entries and data. A notice tells how it ended. */
void jobs_add(Jobs *jobs, const Job *job);
/* Whether one has yet to change a version of this photo, or to show that it has. */
gboolean jobs_are_changing(const Jobs *jobs, const Entry *entry);
/* Cancels the job that jobs_describe() tells of. */
void jobs_cancel(Jobs *jobs);
/* "Exporting 2 of 7", and the share that is done; or NULL if there is no job. Free with g_free. */
char *jobs_describe(Jobs *jobs, double *done);
