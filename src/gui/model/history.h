/* The states that an edit has been in: those in its sidecar, and then those since it was opened. */
#pragma once

#include <metol/metol.h>

typedef struct {
    char *label;
    char *detail; /* what changed, or NULL; see history_describe() */
    gboolean is_described;
    int stored;     /* for one of the sidecar's: how many of its steps lead to it */
    mt_edit *edit;  /* NULL until one of the sidecar's is visited */
    gint64 made_at; /* on the monotonic clock; 0 if that was before this run */
} Step;

typedef struct {
    GArray *steps;
    guint current;
    guint first_new; /* from this step on, they are stored on top of the sidecar as it was read */
    guint revision;  /* rises when a step comes, goes or changes */
    char *open_key;  /* a change with this key joins the last step */
    mt_edit *opened; /* whose sidecar has the first steps */
    mt_context *context;
} History;

History *history_new(mt_context *context, const mt_edit *opened);
void history_free(History *history);

/* Drops the steps that were undone. Changes with the same `key`, unless that is NULL, make one step
 * until history_seal(). */
void history_add(History *history, const mt_edit *edit, const char *label, const char *key);
void history_seal(History *history);
/* The step so many after the current one, or NULL. */
Step *history_step(const History *history, int offset);
/* Those that take the sidecar to the current one, as mt_history_step. Free with g_array_unref. */
GArray *history_new_steps(const History *history);
/* Says that the sidecar has been read again. */
void history_restart(History *history);
/* Valid until the history changes. */
const mt_edit *history_edit_at(const History *history, guint step, GError **error);
/* A copy of the edit at a step, which becomes the current one. */
mt_edit *history_visit(History *history, guint step, GError **error);
/* Fills in a step's `detail`, which for one of the sidecar's takes a moment. */
void history_describe(History *history, guint step);
