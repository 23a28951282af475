/* The states that an edit has been in: those in its sidecar, and then this sitting's. */
#pragma once

#include <metol/metol.h>

typedef struct {
    char *label;
    mt_edit *edit; /* NULL until one of the sidecar's is visited */
} Step;

typedef struct {
    GArray *steps;
    guint current;
    guint revision;  /* rises when the list of labels changes */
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
/* A copy of the edit at a step, which becomes the current one. */
mt_edit *history_visit(History *history, guint step, GError **error);
